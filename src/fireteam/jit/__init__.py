"""Compiling Python to machine code: the decorators, records, lanes and dispatch that kernels use."""
