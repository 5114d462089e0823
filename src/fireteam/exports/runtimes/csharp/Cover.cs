// Fighting from a place: choosing it, taking cover, peeking, suppressing, and watching the way in.

namespace Fireteam
{
    using global::System;

    sealed class Cover
    {
        const double LowMagazine = 0.5;
        const int DirectionsTried = 10;
        const double SweepAtAPost = 40.0 * Belief.Degree;

        // In seconds.
        const double QueryEvery = 1.0, GlanceEvery = 2.0, ApproachEvery = 1.0;
        const double BlindFire = 4.0; // After the target was last sensed.
        const double LeastOut = 1.0, LeastIn = 1.0, MostIn = 2.5, Stung = 0.5;
        const double LeastUp = 0.5; // Behind low cover, where there is no step to take.

        // In body radii.
        const double Precisely = 0.3, StillThere = 0.7, Crowded = 2.5, LastSteps = 3.0, AtHome = 4.0;
        const double NearEnough = 4.0; // To the target, for a shot that strikes a wall to be worth firing.
        const double Moved = 12.0; // A named place that has moved this far makes it a new query.

        readonly Belief me;
        readonly Orders orders;
        readonly SpotQuery query = new SpotQuery();
        readonly Station plain = new Station();

        double queryAt = -Belief.Unknown, phaseAt = -Belief.Unknown, glanceAt = -Belief.Unknown;
        bool isOut = true;
        Point glance;

        public Cover(Belief me, Orders orders)
        {
            this.me = me;
            this.orders = orders;
        }

        public Station StationOf(Intent intent) =>
            StationFor(intent.Wishes, intent.WishedRange, intent.Point.Value, intent.IsNearMe);

        /// <summary>With no wishes, or no spot, it is the place itself.</summary>
        public Station StationFor(Wish wishes, double wishedRange, Point near, bool isNearMe)
        {
            bool hasMoved = !isNearMe && query.Near.DistanceTo(near) > me.Radii(Moved);
            if (wishes != Wish.None && (me.Time >= queryAt || wishes != query.Wishes || hasMoved))
            {
                query.Wishes = wishes;
                query.WishedRange = wishedRange;
                query.Near = near;
                query.IsNearMe = isNearMe;
                query.Current = me.Level.BestSpot(me, query);
                queryAt = me.Time + QueryEvery * (me.Squad?.Patience() ?? 1.0) - Belief.AnInstant;
            }
            if (wishes != Wish.None && query.Current != null) return orders.Station = query.Current;
            plain.Place = plain.Peek = isNearMe ? near : me.Level.Reachable(near);
            return plain;
        }

        /// <summary>Go to a spot and stay, in sight of the enemy if that was wished, and otherwise out of it.</summary>
        public void TakeUp(Station station, Wish wishes)
        {
            if ((wishes & (Wish.Covered | Wish.SeesEnemy)) == Wish.Covered) HideAt(station);
            else if (StandOn(station.Peek)) Watch();
        }

        /// <summary>Once there, it ducks and reloads. If the place turns out to hide nothing, it fights back.</summary>
        public void HideAt(Station station)
        {
            if (!StandOn(station.Place)) return;
            Watch();
            Point? threat = me.Threat();
            orders.Crouch = orders.HoldsFire = threat != null && me.Level.Shelters(me.Position, threat.Value);
            orders.Reload = me.Magazine < LowMagazine && (threat == null || me.CanHide(me.Position, threat.Value));
        }

        public void FireFrom(Station station, Goal goal)
        {
            double span = station.Place.DistanceTo(station.Peek);
            if (me.Position.DistanceTo(station.Place) > span + me.Radii(LastSteps))
            {
                StandOn(station.Place);
                isOut = true;
                phaseAt = me.Time;
                return;
            }
            Point? threat = me.Threat();
            bool wasOut = isOut;
            isOut = threat == null || ShouldBeOut(goal == Goal.Peek, span > 0.0)
                || !me.CanHide(station.Place, threat.Value);
            if (isOut != wasOut) phaseAt = me.Time;
            if (!isOut) HideAt(station);
            else if (StandOn(station.Peek) && goal == Goal.Suppress) FireBlind();
            if (orders.LookAt == null) Watch();
            orders.Reload |= me.Target == null && me.Magazine < LowMagazine;
        }

        /// <summary>It faces the threat, or where that would appear. With none, it glances down long views.</summary>
        public void Watch()
        {
            Point? threat = me.Threat();
            double wait = glanceAt - me.Time;
            if (threat != null && me.Sees(me.Position, threat.Value)) Glance(threat.Value, 0.0);
            else if (threat != null && (wait <= Belief.AnInstant || wait > ApproachEvery))
            {
                Glance(me.Level.Approach(me.Position, threat.Value), ApproachEvery);
            }
            else if (wait <= Belief.AnInstant) Glance(LongView(), GlanceEvery);
            orders.LookAt = glance;
        }

        void Glance(Point point, double seconds)
        {
            glance = point;
            glanceAt = me.Time + seconds;
        }

        /// <summary>At its post, it sweeps the way that it was set to face.</summary>
        Point LongView()
        {
            double sweep = me.IsWithin(AtHome, me.Home) ? SweepAtAPost : Math.PI;
            Point longest = Point.Zero;
            for (int attempt = 0; attempt < DirectionsTried; attempt++)
            {
                Point direction = me.HomeFacing.Value.Turned(sweep * (2.0 * me.Draw() - 1.0));
                Point view = direction * me.Level.DistanceToWall(me.Position, direction);
                if (view.Length > longest.Length) longest = view;
            }
            return me.Position + longest;
        }

        /// <summary>All duck to reload. One who is shy also ducks when fired on, but looks up in the end.</summary>
        bool ShouldBeOut(bool isShy, bool hasToStep)
        {
            double held = me.Time - phaseAt + Belief.AnInstant;
            bool isPinned = isShy && (me.Suppressed || me.HurtAge < Stung);
            if (isOut) return held < (hasToStep ? LeastOut : LeastUp) || !(isPinned || me.Reloading);
            return !me.Reloading && held >= (isPinned ? MostIn : LeastIn);
        }

        /// <summary>At where the target was last sensed, if shots would land near enough to worry it.</summary>
        void FireBlind()
        {
            Contact target = me.Target;
            if (target == null || target.InView || target.Age > BlindFire) return;
            if (!me.Sees(me.Position, target.Position.Toward(me.Position, me.Radii(NearEnough)))) return;
            orders.LookAt = target.Position;
            orders.Fire = true;
        }

        /// <summary>Whether it is as near as it will get. A corner hides only one who stands right on the spot.</summary>
        bool StandOn(Point point)
        {
            if (me.IsWithin(me.Bystander == null ? StillThere : Crowded, point)) return true;
            orders.Destination = point;
            orders.Arrival = me.Radii(Precisely);
            return false;
        }
    }
}
