// Numbered things, listed by the square cells that they touch, and line segments that stop a ray.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;

    public sealed class Cells
    {
        const int MostASide = 256;

        static readonly List<int> Empty = new List<int>();

        public readonly double Size;
        public readonly int Columns, Rows;

        readonly List<int>[] cells;

        public Cells(Point extent, double leastSize)
        {
            Size = Math.Max(leastSize, Math.Max(extent.X, extent.Y) / MostASide);
            Columns = (int)(extent.X / Size) + 1;
            Rows = (int)(extent.Y / Size) + 1;
            cells = new List<int>[Columns * Rows];
        }

        public int ColumnOf(double x) => (int)Math.Min(Math.Max(x / Size, 0.0), Columns - 1);
        public int RowOf(double y) => (int)Math.Min(Math.Max(y / Size, 0.0), Rows - 1);
        public bool Has(int column, int row) => column >= 0 && column < Columns && row >= 0 && row < Rows;
        public List<int> In(int column, int row) => (Has(column, row) ? cells[row * Columns + column] : null) ?? Empty;

        public void Add(int number, Point one, Point other)
        {
            for (int row = RowOf(Math.Min(one.Y, other.Y)); row <= RowOf(Math.Max(one.Y, other.Y)); row++)
            {
                int last = ColumnOf(Math.Max(one.X, other.X));
                for (int column = ColumnOf(Math.Min(one.X, other.X)); column <= last; column++)
                {
                    int cell = row * Columns + column;
                    (cells[cell] ?? (cells[cell] = new List<int>())).Add(number);
                }
            }
        }

        /// <summary>Adds all that is so many cells from a point's own. None is nearer than one cell fewer.</summary>
        public void AddRing(Point point, int steps, List<int> found)
        {
            int across = ColumnOf(point.X), down = RowOf(point.Y);
            for (int row = down - steps; row <= down + steps; row++)
            {
                int stride = Math.Abs(row - down) == steps ? 1 : 2 * steps;
                for (int column = across - steps; column <= across + steps; column += stride)
                {
                    foreach (int number in In(column, row)) found.Add(number);
                }
            }
        }
    }

    public sealed class Barriers
    {
        readonly Cells cells;
        readonly List<Point> starts = new List<Point>(), spans = new List<Point>();

        public Barriers(Cells cells) => this.cells = cells;

        public void Add(Point start, Point end)
        {
            cells.Add(starts.Count, start, end);
            starts.Add(start);
            spans.Add(end - start);
        }

        public bool IsClear(Point start, Point end) => Trace(start, end) == 1.0;

        /// <summary>The share of the way that a ray gets, which is 1 if nothing stops it. It goes cell by cell.</summary>
        public double Trace(Point start, Point end)
        {
            Point ray = end - start;
            double share = 1.0;
            for (int column = cells.ColumnOf(start.X), row = cells.RowOf(start.Y); cells.Has(column, row);)
            {
                foreach (int number in cells.In(column, row))
                {
                    Point offset = starts[number] - start, span = spans[number];
                    double slant = ray.Cross(span); // Parallel lines give no number, and fail.
                    double along = offset.Cross(ray) / slant, reached = offset.Cross(span) / slant;
                    if (along >= 0.0 && along <= 1.0 && reached >= 0.0 && reached < share) share = reached;
                }
                double exitX = Exit(column, start.X, ray.X), exitY = Exit(row, start.Y, ray.Y);
                if (share <= Math.Min(exitX, exitY)) break;
                if (exitX < exitY) column += ray.X > 0.0 ? 1 : -1;
                else row += ray.Y > 0.0 ? 1 : -1;
            }
            return share;
        }

        double Exit(int cell, double start, double way) =>
            way == 0.0 ? double.PositiveInfinity : ((way > 0.0 ? cell + 1 : cell) * cells.Size - start) / way;
    }
}
