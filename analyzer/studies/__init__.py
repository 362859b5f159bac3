"""Answers to a designer's questions: scenarios in, tables and plain sentences out. No study knows a rule set."""
