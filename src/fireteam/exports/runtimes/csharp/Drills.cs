// Drills: the goals that are more than a walk, such as peeking and searching, broken down into orders.

using System;

namespace Fireteam
{
    /// <summary>A drill fills in the orders, and returns null or a plain goal for the mind to pursue.</summary>
    sealed class Drills
    {
        const double WalkingPace = 0.5;
        const double LowMagazine = 0.5;
        const double Sweep = 40.0 * Math.PI / 180.0, Turn = 80.0 * Math.PI / 180.0; // Of a glance at its post, and elsewhere.
        // In seconds.
        const double QueryEvery = 1.0, GlanceEvery = 2.0, LookRound = 1.25, BlindFire = 4.0;
        const double LeastOut = 1.0, LeastUp = 0.5, LeastIn = 1.0, MostIn = 2.5, Stung = 0.5;
        const double LongAgo = double.NegativeInfinity, Never = double.PositiveInfinity;
        // In body radii.
        const double StillThere = 0.7, AtAStop = 2.0, LastSteps = 3.0, AtHome = 4.0, AtAClue = 5.0;
        const double Moved = 12.0, PastTheBlast = 2.0, EdgeOfTheBlast = 4.0;

        readonly Belief me;
        readonly Func<Point, bool> isOnTheWay;
        readonly SpotQuery query = new SpotQuery();

        Orders orders;
        Goal lastGoal;
        string route = "";
        Station? chosen;
        Point ground, firstFacing, glance, danger;
        int stop = -1;
        bool isOut = true;
        double sweep, arrivedAt = Never;
        double queryAt = LongAgo, phaseAt = LongAgo, glanceAt = LongAgo, followedAt = LongAgo, burstAt = LongAgo;

        public Drills(Belief me, Func<Point, bool> isOnTheWay)
        {
            this.me = me;
            this.isOnTheWay = isOnTheWay;
            sweep = Sweep * me.Handedness;
        }

        Point Threat => me.Target?.Position ?? me.Clue();

        public void NoticeGrenade(Point point, double burstsIn)
        {
            danger = point;
            burstAt = me.Time + burstsIn;
        }

        public Goal? Run(Orders next)
        {
            orders = next;
            Intent intent = orders.Intent;
            firstFacing = firstFacing ?? me.Facing;
            if (intent.Goal != lastGoal || intent.Route != route)
            {
                lastGoal = intent.Goal;
                route = intent.Route;
                stop = -1;
                ground = null;
                arrivedAt = Never;
            }
            orders.HoldsFire = intent.Has(Manner.HoldingFire);
            if (AvoidsAGrenade()) return null;
            orders.Crouch = intent.Has(Manner.Crouched);
            orders.Unseen = intent.Has(Manner.Unseen);
            return Pursue(intent);
        }

        Goal? Pursue(Intent intent)
        {
            switch (intent.Goal)
            {
                case Goal.Peek:
                case Goal.Suppress:
                case Goal.Hold:
                    FireFrom(StationFor(intent.Wishes, intent.WishedRange, intent.Point), intent.Goal);
                    return null;
                case Goal.MoveTo:
                    if (intent.Wishes == Wish.None) return Goal.MoveTo;
                    TakeUp(StationFor(intent.Wishes, intent.WishedRange, intent.Point), intent.Wishes);
                    return null;
                case Goal.TakeCover:
                    HideAt(StationFor(Wish.Covered, 0.0, me.Position));
                    return null;
                case Goal.Reload:
                    orders.Reload = true;
                    return null;
                case Goal.Search: return Search();
                case Goal.Patrol: return Patrol();
                case Goal.Investigate: return Investigate();
                case Goal.Throw: return Throw();
                case Goal.PlayObjective: return PlayObjective();
                case Goal.Fight: return Goal.Attack;
                default: return intent.Goal;
            }
        }

        // Fighting from a place

        Station StationFor(Wish wishes, double wishedRange, Point near)
        {
            if (wishes == Wish.None) return new Station(near, near);
            if (wishes != query.Wishes || query.Near.DistanceTo(near) > Radii(Moved) || me.Time >= queryAt)
            {
                query.Wishes = wishes;
                query.WishedRange = wishedRange;
                query.Near = near;
                query.Start = me.Position;
                query.Threat = Threat;
                query.Front = query.Threat == null ? Point.Zero : Front(query.Threat);
                query.Taken.Clear();
                me.Squad?.ListTaken(me, query.Taken);
                query.Current = chosen;
                chosen = me.Level.BestSpot(query);
                queryAt = me.Time + QueryEvery;
            }
            return chosen ?? new Station(near, near);
        }

        /// <summary>An ally comes first, since an enemy turns to face a flanker, who would be sent round and round.</summary>
        Point Front(Point threat)
        {
            Point ally = me.Squad?.NearestPinning(me, threat), facing = me.Target?.Facing ?? Point.Zero;
            return ally == null && (facing.X != 0.0 || facing.Y != 0.0) ? facing : threat.DirectionTo(ally ?? me.Position);
        }

        void TakeUp(Station station, Wish wishes)
        {
            if ((wishes & (Wish.Covered | Wish.SeesEnemy)) == Wish.Covered) HideAt(station);
            else if (StandOn(station.Peek)) Watch();
        }

        /// <summary>Once there, it ducks and reloads. If the place turns out to hide nothing, it fights back.</summary>
        void HideAt(Station station)
        {
            if (!StandOn(station.Place)) return;
            Watch();
            Point threat = Threat;
            if (threat != null && me.Level.Shelters(me.Position, threat)) orders.Crouch = orders.HoldsFire = true;
            orders.Reload = me.Magazine < LowMagazine && (threat == null || me.CanHide(me.Position, threat));
        }

        void FireFrom(Station station, Goal goal)
        {
            double span = station.Place.DistanceTo(station.Peek);
            if (me.Position.DistanceTo(station.Place) > span + Radii(LastSteps))
            {
                orders.Destination = station.Place;
                BeginPhase(true);
                return;
            }
            Point threat = Threat;
            bool hasShelter = threat != null && me.CanHide(station.Place, threat);
            if (isOut != (!hasShelter || ShouldBeOut(goal == Goal.Peek, span > 0.0))) BeginPhase(!isOut);
            if (!isOut)
            {
                HideAt(station);
            }
            else if (StandOn(station.Peek) && goal == Goal.Suppress && me.Target != null && !me.Target.InView)
            {
                orders.Fire = me.Target.Age <= BlindFire && CanWorry(me.Target.Position);
            }
            Watch();
            orders.Reload |= me.Target == null && me.Magazine < LowMagazine;
        }

        void BeginPhase(bool goesOut)
        {
            isOut = goesOut;
            phaseAt = me.Time;
        }

        /// <summary>Whether shots would get to within a few steps of it.</summary>
        bool CanWorry(Point there)
        {
            double shortBy = Math.Min(Radii(LastSteps), me.Position.DistanceTo(there));
            return me.Sees(me.Position, there.Moved(there.DirectionTo(me.Position), shortBy));
        }

        /// <summary>All duck to reload. One who is shy also ducks when fired on, but looks up in the end.</summary>
        bool ShouldBeOut(bool isShy, bool hasToStep)
        {
            double held = me.Time - phaseAt;
            bool isPinned = isShy && (me.Suppressed || me.HurtAge < Stung);
            if (isOut) return held < (hasToStep ? LeastOut : LeastUp) || !(isPinned || me.Reloading);
            return !me.Reloading && held >= (isPinned ? MostIn : LeastIn);
        }

        /// <summary>Guard the zone or take it. With none, a defender holds its ground and anyone else hunts.</summary>
        Goal? PlayObjective()
        {
            if (!me.HasZone && !me.Defending) return me.Target != null && me.Target.InView ? Goal.Attack : Investigate();
            if (me.Defending && !me.Agent.Rules.ZoneScores)
            {
                Wish wishes = me.Target == null ? Wish.Covered : Wish.Covered | Wish.SeesEnemy;
                FireFrom(StationFor(wishes, 0.0, me.HasZone ? me.Zone : me.Home), Goal.Hold);
                return null;
            }
            Station station = StationFor(Wish.Covered, 0.0, me.Zone);
            double farthest = Math.Max(me.Zone.DistanceTo(station.Place), me.Zone.DistanceTo(station.Peek));
            if (chosen.HasValue && farthest < me.ZoneRadius) FireFrom(station, Goal.Hold);
            else if (me.Position.DistanceTo(me.Zone) > me.ZoneRadius / 2.0) orders.Destination = me.Zone;
            else Watch();
            return null;
        }

        // Looking for the enemy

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
            if (IsWithin(AtAStop, stops[stop]) || !isOnTheWay(stops[stop])) stop = (stop + 1) % stops.Length;
            else orders.Destination = stops[stop];
            orders.Pace = me.Awareness() == "calm" ? WalkingPace : 1.0;
            return null;
        }

        /// <summary>Go to the latest clue and look round. With none left to follow, search.</summary>
        Goal? Investigate()
        {
            Point clue = me.Clue();
            if (clue == null || me.Time - Math.Min(me.ContactAge, me.SuspicionAge) <= followedAt) return Search();
            bool isInSight = me.Sees(me.Position, clue);
            if ((isInSight && IsWithin(AtAClue, clue)) || !isOnTheWay(clue))
            {
                arrivedAt = Math.Min(arrivedAt, me.Time);
                if (me.Time - arrivedAt >= LookRound)
                {
                    followedAt = me.Time;
                    arrivedAt = Never;
                }
                return Goal.Scan;
            }
            arrivedAt = Never;
            orders.Destination = clue;
            orders.LookAt = isInSight ? clue : null;
            orders.Pace = me.Awareness() == "suspicious" ? WalkingPace : 1.0;
            return null;
        }

        Goal? Search()
        {
            if (ground == null || !isOnTheWay(ground)) ground = me.Level.SearchPoint(me.Position, me.Clue());
            orders.Destination = ground;
            return null;
        }

        // Grenades

        Goal? Throw()
        {
            if (!me.CanThrow()) return Goal.Attack;
            orders.ThrowAt = orders.LookAt = me.Target.Position;
            orders.Fire = false;
            me.ThrowIn = me.Agent.Rules.ThrowEvery;
            return null;
        }

        /// <summary>It runs clear of the blast, and waits there.</summary>
        bool AvoidsAGrenade()
        {
            if (me.Time >= burstAt || !me.Sees(danger, me.Position)) return false;
            double distance = me.Position.DistanceTo(danger), safe = me.Agent.BlastClearance * me.Scale;
            if (distance < safe)
            {
                Point away = distance > 0.0 ? danger.DirectionTo(me.Position) : me.Facing.Turned(Math.PI);
                orders.Destination = danger.Moved(away, safe + Radii(PastTheBlast));
                orders.HoldsFire = true; // It turns its back, to run at full speed.
            }
            return distance < safe + Radii(EdgeOfTheBlast);
        }

        // Small steps

        bool StandOn(Point point)
        {
            bool isThere = IsWithin(StillThere, point);
            orders.Destination = isThere ? null : point;
            return isThere;
        }

        /// <summary>It faces any threat. With none it glances about, and at home to each side of how it first faced.</summary>
        void Watch()
        {
            Point threat = Threat;
            if (threat == null && me.Time >= glanceAt)
            {
                glanceAt = me.Time + GlanceEvery;
                sweep = -sweep;
                glance = IsWithin(AtHome, me.Home) ? firstFacing.Turned(sweep) : me.Facing.Turned(Turn * me.Handedness);
            }
            orders.LookAt = threat ?? me.Position.Moved(glance, me.Agent.Standoff * me.Scale);
        }

        bool IsWithin(double radii, Point point) => me.Position.DistanceTo(point) < Radii(radii);

        double Radii(double count) => count * me.Agent.Radius * me.Scale;
    }
}
