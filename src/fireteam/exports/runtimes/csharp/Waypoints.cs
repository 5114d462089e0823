// The level's graph of places to walk by. All of its working space is set aside when it is made.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;

    public sealed class Waypoints
    {
        const int MostWithWalks = 1000; // In a larger graph, a walk is taken to be the straight line.
        const int MostTried = 6;

        public readonly Point[] Places;
        public readonly int[][] Links;

        readonly Cells cells;
        readonly Barriers feet;
        readonly double block;
        readonly float[][] walks;
        readonly bool[] hasWalks, isSettled;
        readonly double[] costs, tolls;
        readonly int[] previous;
        readonly List<int> near, waiting;
        readonly List<double> estimates; // Of those that wait, negated and in order, so that the best is last.

        public Waypoints(Point[] places, int[][] links, Cells cells, Barriers feet, double block)
        {
            int count = places.Length;
            Places = places;
            Links = links;
            this.cells = cells;
            this.feet = feet;
            this.block = block;
            for (int node = 0; node < count; node++) cells.Add(node, places[node], places[node]);
            walks = count <= MostWithWalks ? Array.ConvertAll(places, _ => new float[count]) : null;
            hasWalks = new bool[count];
            isSettled = new bool[count];
            costs = new double[count];
            tolls = new double[count];
            previous = new int[count];
            near = new List<int>(count);
            waiting = new List<int>(4 * count);
            estimates = new List<double>(4 * count);
        }

        /// <summary>A near one from which a body can walk straight to the point, or else the nearest, or -1.</summary>
        public int Anchor(Point point)
        {
            if (Places.Length == 0) return -1;
            Point middle = new Point(Math.Floor(point.X / block) + 0.5, Math.Floor(point.Y / block) + 0.5) * block;
            Gather(middle); // As in the simulator.
            for (int tried = 0; tried < MostTried && near.Count > 0; tried++)
            {
                int node = TakeNearest(middle);
                if (feet.IsClear(Places[node], point)) return node;
            }
            Gather(point);
            return TakeNearest(point);
        }

        /// <summary>How far it is on foot to each waypoint. It is worked out once, and is null in a large graph.</summary>
        public float[] WalksFrom(Point point)
        {
            int node = walks == null ? -1 : Anchor(point);
            if (node < 0) return null;
            if (hasWalks[node]) return walks[node];
            Search(node, -1, null);
            for (int other = 0; other < costs.Length; other++) walks[node][other] = (float)costs[other];
            hasWalks[node] = true;
            return walks[node];
        }

        /// <summary>A toll gives what a length of ground costs at a place, on top of itself.</summary>
        public void AddPath(int first, int last, Func<Point, double> toll, List<Point> path)
        {
            Search(last, first, toll);
            if (double.IsInfinity(costs[first])) return;
            for (int node = first; node >= 0; node = previous[node]) path.Add(Places[node]);
        }

        void Gather(Point point)
        {
            near.Clear();
            for (int steps = 0; steps < 2 || near.Count == 0; steps++) cells.AddRing(point, steps, near);
        }

        int TakeNearest(Point point)
        {
            int best = near[0];
            foreach (int node in near)
            {
                double farther = point.SquaredTo(Places[node]) - point.SquaredTo(Places[best]);
                if (farther < 0.0 || (farther == 0.0 && node < best)) best = node;
            }
            near.Remove(best);
            return best;
        }

        /// <summary>A*, or with no goal Dijkstra's search.</summary>
        void Search(int start, int goal, Func<Point, double> toll)
        {
            for (int node = 0; node < Places.Length; node++)
            {
                costs[node] = double.PositiveInfinity;
                tolls[node] = toll == null || node == start ? 0.0 : -1.0;
                isSettled[node] = false;
            }
            waiting.Clear();
            estimates.Clear();
            Offer(start, -1, 0.0, goal);
            while (waiting.Count > 0)
            {
                int node = waiting[waiting.Count - 1];
                waiting.RemoveAt(waiting.Count - 1);
                estimates.RemoveAt(estimates.Count - 1);
                if (node == goal) return;
                if (isSettled[node]) continue;
                isSettled[node] = true;
                foreach (int other in Links[node])
                {
                    if (isSettled[other]) continue;
                    if (tolls[other] < 0.0) tolls[other] = toll(Places[other]);
                    double dearness = 1.0 + (tolls[node] + tolls[other]) / 2.0;
                    double cost = costs[node] + dearness * Places[node].DistanceTo(Places[other]);
                    if (cost < costs[other]) Offer(other, node, cost, goal);
                }
            }
        }

        void Offer(int node, int from, double cost, int goal)
        {
            costs[node] = cost;
            previous[node] = from;
            double key = -cost - (goal < 0 ? 0.0 : Places[node].DistanceTo(Places[goal]));
            int place = estimates.BinarySearch(key);
            estimates.Insert(place < 0 ? ~place : place, key);
            waiting.Insert(place < 0 ? ~place : place, node);
        }
    }
}
