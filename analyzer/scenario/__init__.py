"""What every scenario file has, whatever its rules: tables, paths, homebrew, and messages about mistakes.

Nothing here imports numpy or numba, so that a mistake is reported at once.
"""
