// Drills: the goals that are more than a walk, such as peeking and searching, broken down into orders.

namespace Fireteam
{
    using global::System;

    /// <summary>Each fills in the orders, and returns null or a plain goal for the mind to pursue.</summary>
    sealed class Drills
    {
        const double WalkingPace = 0.5;
        const double LookRoundSeconds = 1.25;
        const double AtAStop = 2.0, AtAClue = 5.0; // In body radii.
        const double Creeping = 0.001; // Body radii a second.

        readonly Belief me;
        readonly Orders orders;
        readonly Cover cover;

        Goal? goal;
        string route;
        int stop;
        Station patch;
        double arrivedAt, followedAt = double.NegativeInfinity;

        public Drills(Belief me, Orders orders)
        {
            this.me = me;
            this.orders = orders;
            cover = new Cover(me, orders);
        }

        public Goal? Run()
        {
            Intent intent = orders.Intent;
            me.HomeFacing = me.HomeFacing ?? me.Facing;
            if (intent.Goal != goal || intent.Route != route)
            {
                goal = intent.Goal;
                route = intent.Route;
                stop = -1;
                patch = null;
                arrivedAt = double.PositiveInfinity;
            }
            switch (intent.Goal)
            {
                case Goal.Peek:
                case Goal.Suppress:
                case Goal.Hold:
                    cover.FireFrom(cover.StationOf(intent), intent.Goal);
                    return null;
                case Goal.MoveTo:
                    if (intent.Wishes == Wish.None) return goal;
                    cover.TakeUp(cover.StationOf(intent), intent.Wishes);
                    return null;
                case Goal.TakeCover:
                    cover.HideAt(cover.StationFor(Wish.Covered, 0.0, me.Position, true));
                    return null;
                case Goal.Reload:
                    orders.Reload = true;
                    orders.Crouch = me.Crouching;
                    return null;
                case Goal.Patrol: return Patrol();
                case Goal.Investigate: return Investigate();
                case Goal.Search: return Search();
                case Goal.PlayObjective: return PlayObjective();
                default: return goal;
            }
        }

        /// <summary>Guard the zone or take it. With none, a defender holds its ground and anyone else hunts.</summary>
        Goal? PlayObjective()
        {
            if (!me.HasZone && !me.Defending) return me.Target?.InView == true ? Goal.Attack : Investigate();
            Wish wishes = me.Target == null ? Wish.Covered : Wish.Covered | Wish.SeesEnemy;
            if (!me.Defending || me.Agent.Rules.ZoneScores) TakeTheZone();
            else cover.FireFrom(cover.StationFor(wishes, 0.0, me.HasZone ? me.Zone : me.Home, false), Goal.Hold);
            return null;
        }

        /// <summary>From a spot within it if there is one, and otherwise from its middle.</summary>
        void TakeTheZone()
        {
            Station station = cover.StationFor(Wish.Covered | Wish.InZone, 0.0, me.Zone, false);
            double farthest = Math.Max(me.Zone.DistanceTo(station.Place), me.Zone.DistanceTo(station.Peek));
            if (farthest < me.ZoneRadius) cover.FireFrom(station, Goal.Hold);
            else if (me.Position.DistanceTo(me.Zone) > me.ZoneRadius / 2.0) orders.Destination = me.Zone;
            else cover.Watch();
        }

        /// <summary>It joins the route at the nearest stop, and walks while it is calm.</summary>
        Goal? Patrol()
        {
            if (!me.Routes.TryGetValue(route, out Point[] stops) || stops.Length == 0) return Goal.Explore;
            if (stop < 0 || stop >= stops.Length)
            {
                stop = 0;
                for (int each = 1; each < stops.Length; each++)
                {
                    if (me.Position.SquaredTo(stops[each]) < me.Position.SquaredTo(stops[stop])) stop = each;
                }
            }
            Point place = me.Level.Reachable(stops[stop]);
            if (me.IsWithin(AtAStop, place)) stop = (stop + 1) % stops.Length; // After a halt, so that it is no jitter.
            else orders.Destination = place;
            orders.Pace = me.Awareness() == "calm" ? WalkingPace : 1.0;
            return null;
        }

        /// <summary>Go to the latest clue and look round. With none left to follow, search.</summary>
        Goal? Investigate()
        {
            if (me.Clue() == null || me.ClueTime <= followedAt) return Search();
            Point clue = me.Level.Reachable(me.Clue().Value);
            bool isInSight = me.Sees(me.Position, clue);
            if (isInSight && me.IsWithin(AtAClue, clue))
            {
                arrivedAt = Math.Min(arrivedAt, me.Time);
                if (me.Time - arrivedAt < LookRoundSeconds) return Goal.Scan;
                followedAt = me.Time;
                arrivedAt = double.PositiveInfinity;
                return Goal.Scan;
            }
            arrivedAt = double.PositiveInfinity;
            orders.Destination = clue;
            if (isInSight) orders.LookAt = clue;
            orders.Pace = me.Awareness() == "suspicious" ? WalkingPace : 1.0;
            return null;
        }

        /// <summary>It halts before it turns back, which is often all that it takes to see the place.</summary>
        Goal? Search()
        {
            patch = me.Level.SearchPoint(me, patch);
            if (patch == null) return Goal.Explore;
            bool isBehind = me.Position.DirectionTo(patch.Place).Dot(me.Velocity) < -me.Radii(Creeping);
            if (isBehind && me.Sees(me.Position, patch.Place)) orders.LookAt = patch.Place;
            else orders.Destination = patch.Place;
            return null;
        }
    }
}
