// Answers to a squad's questions, from the level that it was exported with and in that level's lengths.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;

    /// <summary>Override LineOfSight and Route to answer those from your own physics and navigation.</summary>
    public class Ground : Level
    {
        public const int RoomInARoute = 256;

        // In radii of the largest body.
        const double CoverReach = 4.0; // Cover that is farther off than this is seen over.
        const double CloseBy = 10.0; // From nearer than this, one looks down over it.
        const double ShortOfAWall = 0.15, AtItsFeetWithin = 16.0;

        // What a length of ground costs one who would go unseen, on top of itself.
        const double InSight = 4.0, AtItsFeet = 8.0;

        public readonly BakedLevel Baked;

        readonly Func<double> draw;
        readonly Func<Point, double> toll;
        readonly Spots spots;
        readonly Search search;
        readonly List<Point> trial = new List<Point>(RoomInARoute);

        Point watcher;

        public Ground(BakedLevel baked, Func<double> draw = null)
        {
            Baked = baked;
            this.draw = draw ?? Belief.AnyDraw;
            toll = Toll;
            spots = new Spots(baked);
            search = new Search(baked);
        }

        public override bool LineOfSight(Point start, Point end) => Baked.Walls.IsClear(start, end);
        public override bool CanWalk(Point start, Point end) => Baked.Feet.IsClear(start, end);
        public override Station BestSpot(Belief me, SpotQuery query) => spots.Best(me, query);
        public override Station SearchPoint(Belief me, Station current) => search.Next(me, current);

        /// <summary>Fills an empty list with the points to walk by, up to the end. It adds none if there is no way.</summary>
        public virtual void Route(Point start, Point end, List<Point> route)
        {
            if (CanWalk(start, end)) route.Add(end);
            else ByWaypoints(start, end, null, route);
        }

        /// <summary>Whether one who follows a route may skip a point, and go straight on to this one.</summary>
        public virtual bool CanCutTo(Point start, Point end) => CanWalk(start, end);

        public virtual void HiddenRoute(Point start, Point end, Point threat, List<Point> route)
        {
            watcher = threat;
            ByWaypoints(start, end, toll, route);
        }

        public override bool Shelters(Point place, Point threat) =>
            Baked.HasLowCover
            && place.DistanceTo(threat) >= CloseBy * Baked.Radius
            && !Baked.Cover.IsClear(place, place.Toward(threat, CoverReach * Baked.Radius));

        public override double DistanceToWall(Point start, Point direction) =>
            Baked.Extent.Length * Baked.Walls.Trace(start, start.Moved(direction, Baked.Extent.Length));

        public override Point Reachable(Point point)
        {
            int anchor = Baked.Waypoints.Anchor(point);
            Point start = anchor < 0 ? Baked.Extent * 0.5 : Baked.Waypoints.Places[anchor];
            double share = Baked.Feet.Trace(start, point);
            return share == 1.0 ? point : start.Moved(point - start, share).Toward(start, ShortOfAWall * Baked.Radius);
        }

        public override Point RandomPoint()
        {
            Point[] places = Baked.Waypoints.Places;
            if (places.Length > 0) return places[(int)(draw() * places.Length) % places.Length];
            return Reachable(new Point(Baked.Extent.X * draw(), Baked.Extent.Y * draw()));
        }

        public override Point? Spot(Point near, Point enemy, bool inSight)
        {
            int anchor = Baked.Waypoints.Anchor(near);
            Point? nearest = null;
            for (int link = -1; anchor >= 0 && link < Baked.Waypoints.Links[anchor].Length; link++)
            {
                Point place = Baked.Waypoints.Places[link < 0 ? anchor : Baked.Waypoints.Links[anchor][link]];
                if (near.SquaredTo(place) >= nearest?.SquaredTo(near)) continue;
                Point stop = place.Toward(near, Mind.ArrivalInRadii * Baked.Radius); // An agent stops a little short.
                if (LineOfSight(enemy, place) == inSight && LineOfSight(enemy, stop) == inSight) nearest = place;
            }
            return nearest;
        }

        public override Point Approach(Point start, Point threat)
        {
            trial.Clear();
            Route(start, Reachable(threat), trial);
            int last = 0;
            while (last + 1 < trial.Count && LineOfSight(start, trial[last + 1])) last++;
            return trial.Count == 0 ? threat : trial[last];
        }

        void ByWaypoints(Point start, Point end, Func<Point, double> tolls, List<Point> route)
        {
            Waypoints graph = Baked.Waypoints;
            if (graph.Places.Length == 0) route.Add(end);
            else graph.AddPath(graph.Anchor(start), graph.Anchor(end), tolls, route);
            if (route.Count == 0) return;
            // The waypoints at both ends may lie off the way, and visiting them would look like a stumble.
            if (CanWalk(route.Count > 1 ? route[route.Count - 2] : start, end)) route.RemoveAt(route.Count - 1);
            route.Add(end);
            if (route.Count > 1 && CanWalk(start, route[1])) route.RemoveAt(0);
        }

        double Toll(Point place)
        {
            double nearness = 1.0 - place.DistanceTo(watcher) / (AtItsFeetWithin * Baked.Radius);
            return LineOfSight(watcher, place) ? InSight + AtItsFeet * Math.Max(nearness, 0.0) : 0.0;
        }
    }
}
