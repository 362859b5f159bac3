"""The d6 rules as the kernel plays them. Editing any file here recompiles it."""
