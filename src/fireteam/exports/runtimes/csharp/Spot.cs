// A place to stand, and what can be seen from it along a fan of rays. Those save casting most others.

namespace Fireteam
{
    using global::System;

    public sealed class Spot : Station
    {
        public const int RayCount = 32;

        const int LowCover = 1, NearWall = 2, Bits = 2, Endless = 999;
        const double StepsInARadius = 8.0;

        public int Node; // A waypoint that it can walk straight to, or -1.
        public int[] Rays; // Each holds how far it gets, and then whether it meets a wall or low cover close by.
        public double Radius;

        public bool IsACorner => !Peek.IsAt(Place);

        public double WalkFrom(Point point, float[] walks) => Math.Max(point.DistanceTo(Place), walks?[Node] ?? 0.0);

        public bool IsByCover()
        {
            int all = 0;
            foreach (int ray in Rays) all |= ray;
            return (all & LowCover) != 0;
        }

        public bool MaySee(Point point)
        {
            RaysToward(point, out int one, out int other);
            return Peek.DistanceTo(point) <= Sight(Math.Max(one, other));
        }

        public bool MayHideFrom(Point point)
        {
            RaysToward(point, out int one, out int other);
            if (((one | other) & (LowCover | NearWall)) != 0) return true;
            return Peek.DistanceTo(point) > Sight(Math.Min(one, other)) && !IsACorner;
        }

        public bool HasLowCoverToward(Point point)
        {
            RaysToward(point, out int one, out int other);
            return ((one | other) & LowCover) != 0;
        }

        double Sight(int ray) => ray >> Bits == Endless
            ? double.PositiveInfinity : (ray >> Bits) * Radius / StepsInARadius;

        /// <summary>They are spaced evenly round a diamond, which saves an arctangent.</summary>
        void RaysToward(Point point, out int one, out int other)
        {
            Point way = point - Peek;
            double slope = way.IsZero ? 0.0 : way.X / (Math.Abs(way.X) + Math.Abs(way.Y));
            int ray = (int)((way.Y >= 0.0 ? 1.0 - slope : 3.0 + slope) * RayCount / 4);
            one = Rays[ray % RayCount];
            other = Rays[(ray + 1) % RayCount];
        }
    }
}
