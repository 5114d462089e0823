// A level as it was baked for a squad: what stops sight and bodies, waypoints, and spots to stand.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Globalization;

    public sealed class BakedLevel
    {
        const double CellInRadii = 8.0, SpotCellInRadii = 16.0;

        static readonly Dictionary<string, BakedLevel> Loaded = new Dictionary<string, BakedLevel>();

        public readonly Point Extent;
        public readonly double Radius; // Of the largest body.
        public readonly bool HasLowCover;
        public readonly Barriers Walls;
        public readonly Barriers Cover; // With the walls, since one can crouch behind those too.
        public readonly Barriers Feet; // Where the middle of a body stops.
        public readonly Waypoints Waypoints;
        public readonly Spot[] Spots;
        public readonly Spot[] Patches; // The spots that a search looks at.
        public readonly Cells SpotCells;

        readonly Queue<string> words;

        BakedLevel(string numbers)
        {
            words = new Queue<string>(numbers.Split((char[])null, StringSplitOptions.RemoveEmptyEntries));
            Extent = Place();
            Radius = Number();
            double block = Number();
            HasLowCover = Whole() == 1;
            Walls = ReadBarriers();
            Cover = ReadBarriers();
            Feet = ReadBarriers();
            var places = new Point[Whole()];
            var links = new int[places.Length][];
            for (int node = 0; node < places.Length; node++)
            {
                places[node] = Place();
                links[node] = Several(Whole(), Whole);
            }
            Waypoints = new Waypoints(places, links, new Cells(Extent, CellInRadii * Radius), Feet, block);
            Spots = Several(Whole(), ReadSpot);
            Patches = Several(Whole(), () => Spots[Whole()]);
            SpotCells = new Cells(Extent, SpotCellInRadii * Radius);
            for (int number = 0; number < Spots.Length; number++)
            {
                SpotCells.Add(number, Spots[number].Place, Spots[number].Place);
            }
            words.TrimExcess();
        }

        /// <summary>Squads on one level share it, and its working space, so they must all think on one thread.</summary>
        public static BakedLevel Of(string numbers) =>
            Loaded.TryGetValue(numbers, out BakedLevel level) ? level : Loaded[numbers] = new BakedLevel(numbers);

        Barriers ReadBarriers()
        {
            var barriers = new Barriers(new Cells(Extent, CellInRadii * Radius));
            for (int left = Whole(); left > 0; left--) barriers.Add(Place(), Place());
            return barriers;
        }

        Spot ReadSpot() =>
            new Spot
            {
                Place = Place(), Peek = Place(), Node = Whole(), Rays = Several(Spot.RayCount, Whole), Radius = Radius,
            };

        static T[] Several<T>(int count, Func<T> read) => Array.ConvertAll(new T[count], _ => read());
        double Number() => double.Parse(words.Dequeue(), CultureInfo.InvariantCulture);
        int Whole() => (int)Number();
        Point Place() => new Point(Number(), Number());
    }
}
