// The ground that a squad has searched, and where each searcher goes next.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;

    sealed class Search
    {
        const double StaleSeconds = 60.0; // Ground that was seen this long ago is as good as unseen.
        const double FreshSeconds = 2.0;
        const double FromTheClue = 0.7; // For each length.
        const double Underfoot = 3.0, AllyWithin = 30.0; // In body radii.
        const double CloseBy = 10.0; // From nearer than so many, one looks down over low cover.
        // The walks, in radii, that avoid each.
        const double JustSeen = 400.0, AboutTurn = 20.0, AnAllyGoesThere = 80.0;

        readonly BakedLevel level;
        readonly double[] seenAt;
        readonly List<Point> goals = new List<Point>(Belief.Room);

        public Search(BakedLevel level)
        {
            this.level = level;
            seenAt = Array.ConvertAll(level.Patches, _ => -Belief.Unknown);
        }

        public Station Next(Belief me, Station current)
        {
            bool isDone = true;
            for (int patch = 0; patch < seenAt.Length; patch++)
            {
                bool isDue = me.Time - seenAt[patch] > FreshSeconds + Belief.AnInstant;
                if (isDue && Sees(me, level.Patches[patch])) seenAt[patch] = me.Time;
                if (level.Patches[patch] == current) isDone = me.Time - seenAt[patch] <= FreshSeconds;
            }
            return isDone ? Best(me) : current;
        }

        /// <summary>Whether it would see someone who crouched there.</summary>
        static bool Sees(Belief me, Spot patch)
        {
            Point here = me.Position;
            double distance = here.DistanceTo(patch.Place);
            if (distance < me.Radii(Underfoot)) return true;
            if ((patch.Place - here).Dot(me.Facing) < me.Agent.ViewCosine * distance || distance > me.Agent.ViewDistance)
            {
                return false;
            }
            bool isSheltered = distance >= CloseBy * patch.Radius && patch.HasLowCoverToward(here);
            return !isSheltered && patch.MaySee(here) && me.Sees(here, patch.Place);
        }

        /// <summary>Near, long unseen, ahead, toward any clue, and not where an ally is going.</summary>
        Station Best(Belief me)
        {
            Point? clue = me.Clue();
            // The enemy may have gone anywhere since.
            double since = clue == null ? double.NegativeInfinity : me.ClueTime;
            double least = double.PositiveInfinity;
            float[] walks = level.Waypoints.WalksFrom(me.Position);
            Station best = null;
            me.ListAlliesGoals(goals);
            for (int patch = 0; patch < seenAt.Length; patch++)
            {
                Spot spot = level.Patches[patch];
                double cost = spot.WalkFrom(me.Position, walks) + FromTheClue * (clue?.DistanceTo(spot.Place) ?? 0.0);
                if (seenAt[patch] >= since)
                {
                    cost += me.Radii(JustSeen) * Math.Max(1.0 - (me.Time - seenAt[patch]) / StaleSeconds, 0.0);
                }
                if (cost >= least || (cost += CostOfGoing(me, spot.Place)) >= least) continue;
                best = spot;
                least = cost;
            }
            return best;
        }

        double CostOfGoing(Belief me, Point place)
        {
            double cost = AboutTurn * (1.0 - me.Position.DirectionTo(place).Dot(me.Facing)) / 2.0;
            foreach (Point goal in goals)
            {
                cost += AnAllyGoesThere * Math.Max(1.0 - goal.DistanceTo(place) / me.Radii(AllyWithin), 0.0);
            }
            return me.Radii(cost);
        }
    }
}
