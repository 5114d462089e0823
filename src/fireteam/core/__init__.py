"""What every layer uses: errors, files, limits, exact maths and random numbers."""
