// One member's turning, aiming and pulling of the trigger, on every frame.

namespace Fireteam
{
    using global::System;

    public class Aim
    {
        const double ReboundInRadii = 0.5; // Of a grenade, from a wall.

        readonly Belief me;
        readonly Body body;
        readonly Arms arms;
        readonly Contact latest = new Contact();

        Orders orders;
        Body target; // Null unless it is in view and to be fired at.
        Point direction, trackedTo;
        double seenAt, trackedAt;
        double lead; // Seconds to aim ahead, for each length.

        public Aim(Belief me, Body body, Arms arms)
        {
            this.me = me;
            this.body = body;
            this.arms = arms;
            direction = body.Facing;
        }

        public virtual void Follow(Orders given, Body enemy)
        {
            orders = given;
            target = enemy != null && orders.Intent.Target.InView && !orders.HoldsFire ? enemy : null;
            seenAt = me.Time - orders.Watched;
            double speed = me.Agent.Rules.Guns[orders.Weapon].Speed;
            lead = target != null && speed > 0.0 ? 1.0 / (speed + target.Speed) : 0.0;
            if (orders.LookAt?.IsAt(body.Position) == false) direction = body.Position.DirectionTo(orders.LookAt.Value);
        }

        /// <summary>It has followed its target up to the last frame, even if that has now gone out of view.</summary>
        public Contact Tracked()
        {
            Contact known = target != null && target.IsAlive ? me.EnemyWith(target.Id) : null;
            if (known == null) return null;
            latest.Set(known).Position = trackedTo;
            latest.Age = me.Time - trackedAt;
            return latest;
        }

        /// <summary>Fills in the facing, and any shots or throw.</summary>
        public virtual void Work(Controls controls, Point heading, double time, double seconds)
        {
            if (target != null && !target.IsAlive)
            {
                target = null;
                orders.Fire = false;
            }
            Point point = orders.LookAt ?? body.Position + heading;
            if (target != null)
            {
                trackedTo = target.Position;
                trackedAt = time;
                point = target.Position.Moved(target.Velocity, lead * body.Position.DistanceTo(target.Position));
            }
            if ((target != null || orders.LookAt == null) && !point.IsAt(body.Position))
            {
                direction = body.Position.DirectionTo(point);
            }
            double off = Math.Atan2(body.Facing.Cross(direction), body.Facing.Dot(direction));
            double most = me.Agent.TurnRate * Belief.Degree * seconds;
            controls.Facing = Math.Abs(off) <= most ? direction : body.Facing.Turned(Math.Sign(off) * most);
            if (WantsToFire(time) && Math.Abs(off) <= me.Agent.AimTolerance * Belief.Degree)
            {
                PullTheTrigger(controls, point, time, seconds);
            }
        }

        /// <summary>One who fires blind, or throws at an enemy out of view, has nothing to react to.</summary>
        bool WantsToFire(double time) => target != null
            ? time > seenAt + me.Agent.Reaction + Belief.AnInstant
            : (orders.Fire || orders.ThrowAt != null) && !orders.HoldsFire;

        void PullTheTrigger(Controls controls, Point point, double time, double seconds)
        {
            bool throws = orders.ThrowAt != null;
            Gun gun = me.Agent.Rules.Guns[throws ? me.Agent.Rules.Grenade : orders.Weapon];
            if (!arms.CanFire(gun.Name, time)) return;
            double distance = body.Position.DistanceTo(point);
            bool hasAShot = target == null || throws || (distance <= gun.Reach && me.Sees(body.Position, point));
            if (!hasAShot || !me.Squad.TakesATurn(me)) return;
            double watched = target == null ? 0.0 : time - seenAt;
            Point line = direction.Turned(arms.AimError(body.Velocity.Length, watched, time));
            if (throws) controls.ThrowAt = LandingPlace(line, Math.Min(distance, gun.Reach));
            for (int pellet = 0; !throws && pellet < gun.Pellets; pellet++)
            {
                controls.Shots.Add(line.Turned(arms.Scatter(gun.Name)));
            }
            controls.AimDistance = distance;
            controls.AimsLow = target != null && target.Crouching;
            controls.BeginsReload = arms.Spend(gun.Name, time, seconds);
            body.MakeNoise(gun.SoundRange, time);
        }

        Point LandingPlace(Point line, double distance)
        {
            double free = me.Level.DistanceToWall(body.Position, line) - me.Radii(ReboundInRadii);
            return body.Position.Moved(line, Math.Max(Math.Min(free, distance), 0.0));
        }
    }
}
