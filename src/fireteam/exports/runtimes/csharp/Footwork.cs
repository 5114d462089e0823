// The goal fight and the manner dodging: of six steps, take the best for damage dealt and taken, and for its goal.

namespace Fireteam
{
    using global::System;

    sealed class Footwork
    {
        const double StepInRadii = 4.0, ElbowRoomInRadii = 5.0;
        const double Crowding = 0.05;
        const double SharpestSwerve = -0.35; // The cosine of a turn of about 110 degrees.
        const double DoublingBack = 1000.0; // More than any step gains, so only a dead end turns it round.
        const double SteadySeconds = 1.0; // After doubling back, since to do it again sooner looks like jitter.

        // Degrees, first to the side that it weaves to.
        static readonly double[] Angles = { 37, 90, 143, -37, -90, -143 };

        readonly Belief me;
        readonly Orders orders;

        double side = 1.0, steadyUntil = double.NegativeInfinity;
        bool mindsACrowd;

        public Footwork(Belief me, Orders orders)
        {
            this.me = me;
            this.orders = orders;
        }

        public void Run()
        {
            Goal goal = orders.Intent.Goal;
            Point? end = orders.Destination;
            if (me.Target != null && me.Target.InView && orders.ThrowAt == null)
            {
                if (goal == Goal.Fight) CloseIn();
                else if (end == null || goal == Goal.Attack || goal == Goal.Explore) Step(me.Position, 0.0);
                else if (!me.IsWithin(2.0 * StepInRadii, end.Value) && me.Sees(me.Position, end.Value))
                {
                    Step(end.Value, 1.0);
                }
            }
            if (orders.Destination == null || !DoublesBack(orders.Destination.Value)) return;
            if (me.Time < steadyUntil) orders.Destination = null;
            else steadyUntil = me.Time + SteadySeconds;
        }

        /// <summary>Toward the target, and toward the middle of its allies too.</summary>
        void CloseIn()
        {
            Rules rules = me.Agent.Rules;
            Point wish = me.Target.Position;
            double urgency = rules.Closing + (me.Allies.Count > 0 ? rules.Cohesion : 0.0);
            Step(wish.Moved((me.AlliesCenter() ?? wish) - wish, rules.Cohesion / urgency), urgency);
        }

        /// <summary>Under fire all steps are sideways to the target. Otherwise one goes straight for the wish.</summary>
        void Step(Point wish, double urgency)
        {
            Rules rules = me.Agent.Rules;
            if (me.Draw() < rules.Restlessness * me.Agent.ThinkEvery) side = -side;
            bool isAlarmed = IsAlarmed();
            Point ahead = isAlarmed
                ? me.Position.DirectionTo(me.Target.Position)
                : me.Position.DirectionTo(wish).Turned(-Math.PI / 2.0);
            double total = me.Health + me.Armour - me.EnemyInfluence() + me.AllyInfluence();
            mindsACrowd = total > rules.CrowdedAbove * me.Agent.FullHealth;
            double step = me.Radii(StepInRadii), best = double.NegativeInfinity;
            orders.Destination = wish;
            foreach (double angle in Angles)
            {
                Point point = me.Position.Moved(ahead.Turned(side * angle * Belief.Degree), step);
                double habit = isAlarmed ? rules.Weaving * Math.Sign(angle) : 0.0;
                double merit = Merit(point) + habit - urgency * point.DistanceTo(wish) / step;
                if (merit <= best || !me.Level.CanWalk(me.Position, point)) continue;
                best = merit;
                orders.Destination = point;
            }
        }

        double Merit(Point point)
        {
            Rules rules = me.Agent.Rules;
            double edge = me.Firepower(me.Agent.Bot, orders.Weapon, point, me.Target.Position);
            foreach (Contact enemy in me.Enemies)
            {
                edge -= rules.Caution * me.Influence(enemy, rules.FirstEnemy, point, me.Position);
            }
            double merit = edge / me.Agent.FullHealth, room = me.Radii(ElbowRoomInRadii);
            foreach (Contact ally in me.Allies)
            {
                if (mindsACrowd)
                {
                    merit -= Crowding * Math.Max(1.0 - point.SquaredTo(ally.Position) / (room * room), 0.0);
                }
            }
            return me.Time < steadyUntil && DoublesBack(point) ? merit - DoublingBack : merit;
        }

        bool IsAlarmed()
        {
            double aimed = 0.0;
            foreach (Contact enemy in me.Enemies)
            {
                if (me.Attention(enemy, me.Position) >= 0.0) aimed += me.InfluenceOnMe(enemy);
            }
            return aimed >= me.Agent.Rules.Alarm * me.Agent.FullHealth;
        }

        bool DoublesBack(Point point) => me.Position.DirectionTo(point).Dot(me.Velocity.Unit) < SharpestSwerve;
    }
}
