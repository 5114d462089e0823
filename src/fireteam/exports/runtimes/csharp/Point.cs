// A place or a direction on the ground. In Unity that is (x, y) in 2D, and (x, z) in 3D.

namespace Fireteam
{
    using global::System;

    public struct Point
    {
        public static readonly Point Zero = new Point(0.0, 0.0);

        public readonly double X, Y;

        public Point(double x, double y)
        {
            X = x;
            Y = y;
        }

        public double Length => Math.Sqrt(Dot(this));
        public bool IsZero => X == 0.0 && Y == 0.0;
        public Point Unit => IsZero ? Zero : this * (1.0 / Length);

        public static Point operator +(Point one, Point other) => new Point(one.X + other.X, one.Y + other.Y);
        public static Point operator -(Point one, Point other) => new Point(one.X - other.X, one.Y - other.Y);
        public static Point operator *(Point point, double factor) => new Point(point.X * factor, point.Y * factor);

        public bool IsAt(Point other) => X == other.X && Y == other.Y;
        public double Dot(Point other) => X * other.X + Y * other.Y;
        public double Cross(Point other) => X * other.Y - Y * other.X;
        public double SquaredTo(Point other) => (other.X - X) * (other.X - X) + (other.Y - Y) * (other.Y - Y);
        public double DistanceTo(Point other) => Math.Sqrt(SquaredTo(other));
        public Point DirectionTo(Point other) => (other - this).Unit;
        public Point Moved(Point direction, double distance) => this + direction * distance;
        public Point Limited(double most) => Length <= most ? this : Unit * most;
        public Point Toward(Point other, double most) => this + (other - this).Limited(most);

        public Point Turned(double angle) =>
            new Point(X * Math.Cos(angle) - Y * Math.Sin(angle), X * Math.Sin(angle) + Y * Math.Cos(angle));
    }
}
