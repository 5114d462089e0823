// Position queries. A spot's cost is the length that an agent would walk to avoid its faults.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;

    sealed class Spots
    {
        const int MostRings = 7;

        // Another spot must cost less than this share of the present one's cost, by a margin in body radii.
        const double ClearlyBetter = 0.8, Margin = 8.0;
        const double ToilInAFirefight = 6.0; // One who could shoot from here does not run far for cover.
        const double UsefulShare = 0.85; // Of a weapon's reach.
        const double WellInside = 0.85; // Of the zone's radius.
        const double Moving = 0.25; // Of top speed.
        const double FlankCosine = -0.2; // Anything from a little behind square on is a whole flank.

        // In body radii.
        const double Unmet = 120.0; // For cover, sight or the zone, which a spot either has or lacks.
        const double SteppingOut = 15.0; // From a corner, which shows the whole body.
        const double NoCoverAtHand = 15.0; // While there is no threat to take cover from.
        const double SeenByAnother = 20.0, WrongSide = 110.0;
        const double TakenWithin = 5.0, Taken = 150.0, ApartWithin = 24.0, Together = 60.0;

        // For each length.
        const double FromThePlace = 2.0, ToANamedPlace = 0.25, OffRange = 2.0, TowardTheThreat = 0.6;

        const Wish GoesRound = Wish.FlanksEnemy | Wish.CutsOff;

        readonly BakedLevel level;
        readonly List<int> ring;
        readonly List<Point> taken = new List<Point>(Belief.Room);

        // Of the query in hand.
        Belief me;
        SpotQuery query;
        Point near, threat, front, exit;
        bool hasThreat;
        double toil; // The cost of each length that it walks.
        double reach; // Beyond which seeing the enemy is of no use.
        float[] walks, nearWalks;

        public Spots(BakedLevel level)
        {
            this.level = level;
            ring = new List<int>(level.Spots.Length);
        }

        /// <summary>It looks in ever wider rings, and casts rays only for a spot that could still win.</summary>
        public Station Best(Belief asker, SpotQuery asked)
        {
            Begin(asker, asked);
            var chosen = query.Current as Spot;
            double bound = double.PositiveInfinity, dearness = query.IsNearMe ? toil : FromThePlace;
            if (chosen != null) bound = ClearlyBetter * Cost(chosen, bound) - me.Radii(Margin);
            double ringCost = level.SpotCells.Size * dearness;
            for (int steps = 0; steps < MostRings && Math.Max(steps - 1, 0) * ringCost < bound; steps++)
            {
                ring.Clear();
                level.SpotCells.AddRing(near, steps, ring);
                foreach (int number in ring)
                {
                    double cost = Cost(level.Spots[number], bound);
                    if (cost >= bound) continue;
                    chosen = level.Spots[number];
                    bound = cost;
                }
            }
            return chosen;
        }

        void Begin(Belief asker, SpotQuery asked)
        {
            me = asker;
            query = asked;
            hasThreat = me.Threat() != null;
            threat = me.Threat() ?? me.Position;
            near = query.IsNearMe ? me.Position : me.Level.Reachable(query.Near);
            walks = level.Waypoints.WalksFrom(me.Position);
            nearWalks = level.Waypoints.WalksFrom(near);
            reach = Math.Min(UsefulShare * me.Agent.Rules.Guns[me.Agent.FirstWeapon].Reach, me.Agent.ViewDistance);
            toil = me.Target?.InView == true && Wants(Wish.SeesEnemy) && !Wants(GoesRound) ? ToilInAFirefight : 1.0;
            front = Front();
            exit = WayOut();
            me.ListAlliesGoals(taken);
        }

        bool Wants(Wish wish) => (query.Wishes & wish) != 0;

        /// <summary>Toward what the threat is busy with. An ally comes first, since an enemy turns to face a flanker.</summary>
        Point Front()
        {
            Point? ally = me.Squad?.NearestPinning(me, threat);
            if (ally == null && me.Target?.Facing.IsZero == false) return me.Target.Facing;
            return threat.DirectionTo(ally ?? me.Position);
        }

        /// <summary>To the place that this side defends, or the way that it moves, or else back.</summary>
        Point WayOut()
        {
            if (me.HasZone && me.Defending) return threat.DirectionTo(me.Zone);
            return me.Target?.Velocity.Length > Moving * me.Agent.Rules.EnemySpeed
                ? me.Target.Velocity.Unit : front * -1.0;
        }

        /// <summary>Infinite if it is not likely to be under the most.</summary>
        double Cost(Spot spot, double most)
        {
            double cost = OfPlace(spot) + (hasThreat ? OfBearing(spot) : 0.0);
            double room = cost < most ? most - me.Radii(LikelyOfSight(spot)) : most;
            if (cost < room) cost += me.Radii(OfCompany(spot));
            return cost < room ? cost + me.Radii(OfSight(spot)) : double.PositiveInfinity;
        }

        double OfPlace(Spot spot)
        {
            double cost = toil * spot.WalkFrom(me.Position, walks);
            if (!query.IsNearMe) cost = ToANamedPlace * cost + FromThePlace * spot.WalkFrom(near, nearWalks);
            bool isOutside = Wants(Wish.InZone) && spot.Place.DistanceTo(me.Zone) > WellInside * me.ZoneRadius;
            return isOutside ? cost + me.Radii(2.0 * Unmet) : cost;
        }

        double OfBearing(Spot spot)
        {
            Point way = spot.Peek - threat;
            double cost = Wants(Wish.Range) ? OffRange * Math.Abs(way.Length - query.WishedRange) : 0.0;
            if (Wants(Wish.FlanksEnemy)) cost += me.Radii(WrongSide) * Math.Max(way.Unit.Dot(front) - FlankCosine, 0.0);
            if (Wants(Wish.CutsOff)) cost += me.Radii(WrongSide) * (1.0 - way.Unit.Dot(exit)) / 2.0;
            if (!query.IsNearMe || Wants(GoesRound | Wish.Range)) return cost;
            return cost + TowardTheThreat * Math.Max(me.Position.DistanceTo(threat) - way.Length, 0.0);
        }

        double LikelyOfSight(Spot spot)
        {
            if (!hasThreat) return 0.0;
            bool isBlind = Wants(Wish.SeesEnemy) && (spot.Peek.DistanceTo(threat) > reach || !spot.MaySee(threat));
            return (isBlind ? Unmet : 0.0) + (Wants(Wish.Covered) && !spot.MayHideFrom(threat) ? Unmet : 0.0);
        }

        double OfSight(Spot spot)
        {
            if (!hasThreat) return Wants(Wish.Covered) && !spot.IsByCover() ? NoCoverAtHand : 0.0;
            bool isBlind = Wants(Wish.SeesEnemy)
                && (spot.Peek.DistanceTo(threat) > reach || !me.Sees(spot.Peek, threat));
            double cost = isBlind ? Unmet : 0.0;
            if (!Wants(Wish.Covered)) return cost;
            if (Wants(Wish.SeesEnemy) && level.HasLowCover && spot.IsACorner) cost += SteppingOut;
            foreach (Contact enemy in me.Enemies)
            {
                bool isAnother = enemy != me.Target && enemy.Age <= me.Agent.Persistence;
                if (isAnother && !me.CanHide(spot.Place, enemy.Position)) cost += SeenByAnother;
            }
            return me.CanHide(spot.Place, threat) ? cost : cost + Unmet;
        }

        /// <summary>A spot on or beside one that an ally has claimed is taken.</summary>
        double OfCompany(Spot spot)
        {
            double together = Wants(Wish.Apart) ? Together : 0.0, cost = 0.0;
            foreach (Point goal in taken)
            {
                double gap = Math.Min(goal.DistanceTo(spot.Place), goal.DistanceTo(spot.Peek)) / me.Radii(1.0);
                cost += together * Math.Max(1.0 - gap / ApartWithin, 0.0) + (gap < TakenWithin ? Taken : 0.0);
            }
            return cost;
        }
    }
}
