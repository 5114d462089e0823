// Memory and goal keeping, which leave your game only to move, aim and fire.
//
// Every Agent.ThinkEvery seconds: call PassTime, bring the belief's own body up to date, report what the agent
// senses or is told, and carry out the orders that Think returns.

using System;
using System.Collections.Generic;
using System.Linq;

namespace Fireteam
{
    /// <summary>Make a new one when the agent respawns.</summary>
    public sealed class Mind
    {
        const double ArrivalInRadii = 1.25;
        const double SidestepInRadii = 3.0;
        const double Patience = 3.0; // A way round walls may take this many times as long as the straight line.
        const double SpareSeconds = 1.0;
        const double ScanAngle = 80.0 * Math.PI / 180.0;

        public readonly Belief Belief;

        readonly Drills drills;

        string bark = "";
        Point waypoint, destination;
        double deadline, side;
        double huntedUntil = double.NegativeInfinity;
        Dictionary<int, double> seenSince = new Dictionary<int, double>();

        public Mind(Belief belief)
        {
            Belief = belief;
            side = belief.Agent.Bot % 2 == 0 ? 1.0 : -1.0;
            if (belief.Agent.Rules.HasDrills) drills = new Drills(belief, IsOnTheWay);
        }

        double Radius => Belief.Agent.Radius * Belief.Scale;

        public void PassTime(double seconds)
        {
            Belief.Time += seconds;
            Belief.HurtAge += seconds;
            Belief.ContactAge += seconds;
            Belief.SuspicionAge += seconds;
            Belief.Post.FiredAge += seconds;
            Belief.ThrowIn -= seconds;
            foreach (string signal in Belief.SignalAges.Keys.ToList()) Belief.SignalAges[signal] += seconds;
            foreach (Item item in Belief.Items) item.BackIn -= seconds;
            foreach (Contact contact in Belief.Enemies.Concat(Belief.Allies))
            {
                contact.Age += seconds;
                contact.InView = false;
            }
            ForgetWhere(contact => contact.Age > Belief.Agent.Memory);
        }

        public void NoticeEnemy(Contact contact)
        {
            Remember(Belief.Enemies, contact);
            if (contact.Age > Belief.ContactAge) return;
            Belief.ContactAge = contact.Age;
            Belief.ContactPoint = contact.Position;
        }

        /// <summary>For a noise, a glimpse or a fallen ally that does not give an enemy away.</summary>
        public void Suspect(Point point)
        {
            Belief.SuspicionAge = 0.0;
            Belief.SuspicionPoint = point;
        }

        public void NoticeGrenade(Point point, double burstsIn) => drills?.NoticeGrenade(point, burstsIn);

        public void NoticeAlly(Contact contact) => Remember(Belief.Allies, contact);

        public void Forget(int fallen) => ForgetWhere(contact => contact.Id == fallen);

        /// <summary>An empty spot is forgotten like anything else, and then the item is expected back.</summary>
        public void NoticeItem(Item item, bool isThere)
        {
            Item news = item.Copy();
            news.BackIn = isThere ? 0.0 : Belief.Agent.Memory;
            Belief.Items.RemoveAll(old => old.Id == item.Id);
            Belief.Items.Add(news);
        }

        /// <summary>Pass each agent's intent to its allies, if they have call-outs.</summary>
        public void Hear(Intent ally)
        {
            foreach (string signal in ally.Signals) Belief.SignalAges[signal] = 0.0;
            Belief.RallyPoint = ally.RallyPoint ?? Belief.RallyPoint;
        }

        public Orders Think()
        {
            seenSince = Belief.Enemies.Where(enemy => enemy.InView).ToDictionary(
                enemy => enemy.Id, enemy => seenSince.ContainsKey(enemy.Id) ? seenSince[enemy.Id] : Belief.Time);
            Intent intent = Belief.Decide();
            Belief.RallyPoint = intent.RallyPoint ?? Belief.RallyPoint;
            Contact target = intent.Target;
            var orders = new Orders
            {
                Intent = intent,
                Fire = target != null && target.InView && Belief.Time - seenSince[target.Id] >= Belief.Agent.Reaction,
                Weapon = target == null ? Belief.Weapon : BestWeapon(),
                Bark = intent.Bark == bark ? "" : intent.Bark,
            };
            bark = intent.Bark;
            Goal? goal = drills == null ? intent.Goal : drills.Run(orders);
            if (goal.HasValue) orders.Destination = Pursue(goal.Value, intent);
            orders.LookAt = LookAt(goal, orders);
            orders.Fire = orders.Fire && CanFire(orders);
            Belief.Squad?.Report(Belief, orders);
            return orders;
        }

        bool CanFire(Orders orders)
        {
            if (orders.HoldsFire || orders.Reload || Belief.Reloading) return false;
            bool hasReach = Belief.Agent.Rules.Reaches.TryGetValue(orders.Weapon ?? "", out double reach);
            return !hasReach || Belief.LengthTo(orders.Intent.Target.Position) <= reach;
        }

        Point Pursue(Goal goal, Intent intent)
        {
            switch (goal)
            {
                case Goal.Wait:
                case Goal.Scan:
                    return null;
                case Goal.MoveTo:
                    return IsAt(intent.Point) ? null : intent.Point;
                case Goal.Fetch:
                    return Belief.NearestItem(intent.Kind)?.Position ?? Explore();
                case Goal.Attack:
                    if (intent.Target == null) return Explore();
                    return intent.Target.InView ? Circle(intent.Target) : Hunt(intent.Target);
                default:
                    return Explore();
            }
        }

        Point Explore()
        {
            if (waypoint == null || !IsOnTheWay(waypoint)) waypoint = Belief.Level.RandomPoint();
            return waypoint;
        }

        /// <summary>Go to where it was last sensed, then explore until there is a newer lead.</summary>
        Point Hunt(Contact target)
        {
            if (Belief.Time - target.Age > huntedUntil)
            {
                if (IsOnTheWay(target.Position)) return target.Position;
                huntedUntil = Belief.Time;
            }
            return Explore();
        }

        /// <summary>Step to one side, and swap sides at a wall.</summary>
        Point Circle(Contact target)
        {
            Point toward = Belief.Position.DirectionTo(target.Position);
            for (int attempt = 0; attempt < 2; attempt++)
            {
                Point point = Belief.Position.Moved(new Point(-toward.Y, toward.X), side * SidestepInRadii * Radius);
                if (Belief.Level.LineOfSight(Belief.Position, point)) return point;
                side = -side;
            }
            return target.Position;
        }

        bool IsAt(Point point) => Belief.Position.DistanceTo(point) < ArrivalInRadii * Radius;

        /// <summary>Until it is there, or has taken far too long.</summary>
        bool IsOnTheWay(Point point)
        {
            if (destination == null || destination.SquaredTo(point) > 0.0)
            {
                double seconds = Belief.Position.DistanceTo(point) / (Belief.Agent.Speed * Belief.Scale);
                destination = point;
                deadline = Belief.Time + Patience * seconds + SpareSeconds;
            }
            return !IsAt(point) && Belief.Time <= deadline;
        }

        /// <summary>A target in view comes before what a drill looks at, and that before a target just lost.</summary>
        Point LookAt(Goal? goal, Orders orders)
        {
            Contact target = orders.Intent.Target;
            bool isFresh = target != null && target.Age <= Belief.Agent.Persistence;
            if (isFresh && !orders.HoldsFire && (target.InView || orders.LookAt == null)) return target.Position;
            if (goal != Goal.Scan) return orders.LookAt;
            return Belief.Position.Moved(Belief.Facing.Turned(Belief.Handedness * ScanAngle), Radius);
        }

        string BestWeapon()
        {
            Band band = Belief.Agent.Rules.Bands.First(each => Belief.LengthTo(Belief.Target.Position) <= each.UpTo);
            return band.Weapons.FirstOrDefault(weapon => Belief.Ammo(weapon) > 0.0) ?? Belief.Weapon;
        }

        void ForgetWhere(Predicate<Contact> test)
        {
            Belief.Enemies.RemoveAll(test);
            Belief.Allies.RemoveAll(test);
        }

        /// <summary>The newest word counts, and its own eyes before a report of the same moment.</summary>
        static void Remember(List<Contact> contacts, Contact news)
        {
            int place = contacts.FindIndex(each => each.Id == news.Id);
            if (place < 0)
            {
                contacts.Add(news.Copy());
                return;
            }
            Contact old = contacts[place];
            if (news.Age < old.Age || (news.Age == old.Age && !old.InView)) contacts[place] = news.Copy();
        }
    }
}
