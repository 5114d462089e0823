// One member's walking: its route, its gait, and keeping out of others' way.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;

    public class Legs
    {
        const double Tick = 1.0 / 60.0; // The simulator's, in which a body gains half of the speed that it lacks.
        const double ToleratedDrift = 0.1; // A goal that has moved by less of its distance keeps its route.
        const double Sidestep = 0.5; // Of a push, so that two who meet head-on slip past.
        const double AtRest = 0.001, StuckPace = 0.1, StuckSeconds = 0.5;
        const double Reached = 0.5, PushRange = 2.875; // In body radii.

        public readonly List<Point> Route = new List<Point>(Ground.RoomInARoute); // What is left of it.
        public readonly List<Body> Neighbours = new List<Body>(Belief.Room);
        public Point Heading; // Where it is walking, or zero.

        readonly Body body;

        Agent agent;
        Orders orders;
        Point plannedTo;
        bool isHidden;
        double stuckFor;

        public Legs(Body body) => this.body = body;

        public virtual void Follow(Orders given, Agent owner, Ground ground)
        {
            orders = given;
            agent = owner;
            if (orders.Destination == null)
            {
                Route.Clear();
                return;
            }
            Point here = body.Position, end = orders.Destination.Value;
            bool isKept = Route.Count > 0 && plannedTo.DistanceTo(end) <= ToleratedDrift * here.DistanceTo(end);
            if (isKept && (isHidden || orders.UnseenBy == null) && stuckFor < StuckSeconds)
            {
                Route[Route.Count - 1] = end;
            }
            else Plan(end, ground);
            while (!isHidden && Route.Count > 1 && ground.CanCutTo(here, Route[1])) Route.RemoveAt(0);
        }

        /// <summary>For the next frame.</summary>
        public virtual Point Velocity(double seconds)
        {
            Point wish = Route.Count > 0 ? AlongTheRoute(seconds) : Point.Zero;
            Heading = wish.Unit;
            foreach (Body other in Neighbours) wish += PushFrom(other, wish);
            // Without this it would slow for ever, and never stand.
            if (wish.IsZero && body.Velocity.Length < AtRest * body.Speed) return Point.Zero;
            Point gain = (wish.Limited(1.0) * TopSpeed(wish) - body.Velocity) * Math.Min(seconds / Tick / 2.0, 1.0);
            return body.Velocity + gain.Limited(agent.Acceleration * seconds);
        }

        void Plan(Point end, Ground ground)
        {
            plannedTo = end;
            isHidden = orders.UnseenBy != null;
            stuckFor = 0.0;
            Route.Clear();
            if (isHidden) ground.HiddenRoute(body.Position, end, orders.UnseenBy.Value, Route);
            else ground.Route(body.Position, end, Route);
        }

        /// <summary>It steers from where it would come to rest, or it would overshoot.</summary>
        Point AlongTheRoute(double seconds)
        {
            double speed = body.Velocity.Length, reach = Reached * agent.Radius;
            Point rest = body.Position.Moved(body.Velocity, Tick + speed / (2.0 * agent.Acceleration));
            while (Route.Count > 1 && Math.Min(rest.DistanceTo(Route[0]), body.Position.DistanceTo(Route[0])) <= reach)
            {
                Route.RemoveAt(0);
            }
            Point way = Route[0] - rest;
            if (Route.Count == 1 && way.Length < orders.Arrival)
            {
                Route.Clear();
                return Point.Zero;
            }
            stuckFor = speed < StuckPace * body.Speed ? stuckFor + seconds : 0.0;
            return (way * (1.0 / (body.Speed * Math.Max(seconds, Tick)))).Limited(orders.Pace);
        }

        Point PushFrom(Body other, Point wish)
        {
            Point offset = body.Position - other.Position;
            double strength = PushRange - offset.Length / agent.Radius;
            if (strength <= 0.0 || !other.IsAlive) return Point.Zero;
            Point away = offset.Unit;
            double closing = Math.Max(-wish.Dot(away), 0.0) * (away.Cross(wish) >= 0.0 ? 1.0 : -1.0);
            return away.Moved(new Point(-away.Y, away.X), Sidestep * closing) * strength;
        }

        /// <summary>It changes evenly with the cosine between heading and facing.</summary>
        double TopSpeed(Point wish)
        {
            double cosine = wish.Unit.Dot(body.Facing);
            double slope = cosine > 0.0 ? 1.0 - agent.SidewaysPace : agent.SidewaysPace - agent.BackwardPace;
            return body.Speed * (agent.SidewaysPace + slope * cosine) * (body.Crouching ? agent.CrouchedPace : 1.0);
        }
    }
}
