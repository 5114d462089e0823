"""Every use of Numba's private API. Check each of these files before allowing a new release of Numba."""
