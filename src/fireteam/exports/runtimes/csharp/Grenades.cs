// Throwing a grenade, and getting away from one.

namespace Fireteam
{
    sealed class Grenades
    {
        const double EdgeInRadii = 4.0; // Within this of the danger, it waits rather than walk on.

        static readonly double[] WaysOut = { 0, 35, -35, 70, -70, 105, -105, 140, -140 }; // Degrees.

        readonly Belief me;
        readonly Orders orders;

        Point danger;
        Point? refuge;
        double burstAt = double.NegativeInfinity;

        public Grenades(Belief me, Orders orders)
        {
            this.me = me;
            this.orders = orders;
        }

        /// <summary>Of several, it minds the nearest.</summary>
        public void Notice(Point point, double burstsIn)
        {
            if (me.Time < burstAt && me.LengthTo(point) >= me.LengthTo(danger)) return;
            danger = point;
            burstAt = me.Time + burstsIn;
            refuge = null;
        }

        /// <summary>Until it can, it attacks.</summary>
        public Goal? Throw()
        {
            if (!me.CanThrow()) return Goal.Attack;
            orders.ThrowAt = orders.LookAt = me.Target.Position;
            orders.Fire = false;
            me.ThrowIn = me.Agent.Rules.Guns[me.Agent.Rules.Grenade].Interval;
            return null;
        }

        /// <summary>Whether it knows of a live one, which overrules whatever else it was going to do.</summary>
        public bool Avoid()
        {
            if (me.Time >= burstAt - Belief.AnInstant) return false;
            Point here = me.Position;
            double distance = here.DistanceTo(danger), safe = me.Agent.BlastClearance * me.Scale;
            if (refuge == null && distance < safe - me.Radii(1.0) && me.Sees(danger, here))
            {
                refuge = WayOut(safe + me.Radii(1.0));
            }
            bool goesNearer = ((orders.Destination ?? here) - here).Dot(danger - here) > 0.0;
            if (refuge != null) Flee(distance < safe - me.Radii(2.0));
            else if (goesNearer && distance < safe + me.Radii(EdgeInRadii)) orders.Destination = null;
            return true;
        }

        void Flee(bool isInTheBlast)
        {
            orders.Destination = refuge;
            orders.HoldsFire = isInTheBlast; // It turns its back, to run at full speed.
            orders.Pace = 1.0;
            orders.Crouch = orders.Reload = false;
            orders.LookAt = orders.ThrowAt = orders.UnseenBy = null;
        }

        /// <summary>A safe point that it can run straight to, as nearly straight away as may be.</summary>
        Point WayOut(double safe)
        {
            Point away = danger.IsAt(me.Position) ? me.Facing * -1.0 : danger.DirectionTo(me.Position);
            foreach (double angle in WaysOut)
            {
                Point point = danger.Moved(away.Turned(angle * Belief.Degree), safe);
                if (me.Level.CanWalk(me.Position, point)) return point;
            }
            return me.Level.Reachable(danger.Moved(away, safe));
        }
    }
}
