"""What every layer shares: records, the compile decorators, exact maths, random numbers and files."""
