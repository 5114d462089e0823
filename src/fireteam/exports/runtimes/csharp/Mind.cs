// Memory and goal keeping, which leave your game to sense, move, aim and fire. A crew does those too.
//
// Every Agent.ThinkEvery seconds: call PassTime, bring the belief's own body up to date, report what the agent
// senses or is told, and carry out the orders that Think returns.

namespace Fireteam
{
    using global::System.Collections.Generic;

    /// <summary>Make a new one when the agent respawns.</summary>
    public sealed class Mind
    {
        public const double ArrivalInRadii = 1.25;

        const double SidestepInRadii = 3.0;
        const double ThereInRadii = 2.0; // It moves on before it would have to halt.
        const double TakenInRadii = 2.0; // A body this near a point leaves no room on it for another.
        const double Patience = 3.0; // A way round walls may take this many times as long as the straight line.
        const double SpareSeconds = 1.0;
        const double ScanAngle = 80.0 * Belief.Degree;

        static readonly string[] Signals = { "alpha", "bravo" };

        public readonly Belief Belief;

        readonly Drills drills;
        readonly Grenades grenades;
        readonly Footwork footwork;
        readonly Orders orders = new Orders();
        readonly Dictionary<int, double> seenSince = new Dictionary<int, double>(Belief.Room);
        readonly Dictionary<int, double> fellAt = new Dictionary<int, double>(Belief.Room);
        readonly Stack<Contact> spareContacts = new Stack<Contact>(Belief.Room);
        readonly Stack<Item> spareItems = new Stack<Item>(Belief.Room);

        string bark = "";
        Point? waypoint, destination;
        double deadline, side, huntedUntil = double.NegativeInfinity;

        public Mind(Belief belief)
        {
            Belief = belief;
            side = belief.Agent.Bot % 2 == 0 ? 1.0 : -1.0;
            drills = new Drills(belief, orders);
            grenades = new Grenades(belief, orders);
            footwork = new Footwork(belief, orders);
            for (int each = 0; each < Belief.Room; each++)
            {
                spareContacts.Push(new Contact());
                spareItems.Push(new Item());
            }
        }

        public void PassTime(double seconds)
        {
            Belief.Time += seconds;
            Belief.HurtAge += seconds;
            Belief.ContactAge += seconds;
            Belief.SuspicionAge += seconds;
            Belief.Post.FiredAge += seconds;
            Belief.ThrowIn -= seconds;
            foreach (string signal in Signals) Belief.SignalAges[signal] += seconds;
            foreach (Item item in Belief.Items) item.BackIn -= seconds;
            Age(Belief.Enemies, seconds);
            Age(Belief.Allies, seconds);
        }

        /// <summary>Whether it was news. The mind keeps a copy, so you may use the same contact again.</summary>
        public bool NoticeEnemy(Contact contact)
        {
            if (!Remember(Belief.Enemies, contact)) return false;
            if (contact.Age > Belief.ContactAge) return true;
            Belief.ContactAge = contact.Age;
            Belief.ContactPoint = contact.Position;
            return true;
        }

        public void NoticeAlly(Contact contact) => Remember(Belief.Allies, contact);

        /// <summary>For a noise, a glimpse or a fallen ally that does not give an enemy away.</summary>
        public void Suspect(Point point)
        {
            Belief.SuspicionAge = 0.0;
            Belief.SuspicionPoint = point;
        }

        public void NoticeGrenade(Point point, double burstsIn) => grenades.Notice(point, burstsIn);

        /// <summary>It may have fallen at any time before the next think, so no report from before then counts.</summary>
        public void Forget(int fallen)
        {
            fellAt[fallen] = Belief.Time + Belief.Agent.ThinkEvery;
            seenSince.Remove(fallen);
            Drop(Belief.Enemies, Belief.Among(Belief.Enemies, fallen));
            Drop(Belief.Allies, Belief.Among(Belief.Allies, fallen));
        }

        /// <summary>An empty spot is forgotten like anything else, and then the item is expected back.</summary>
        public void NoticeItem(Item item, bool isThere)
        {
            Item known = Belief.ItemWith(item.Id);
            if (known == null) Belief.Items.Add(known = spareItems.Count > 0 ? spareItems.Pop() : new Item());
            known.Set(item.Id, item.Kind, item.Position, item.Distance).BackIn = isThere ? 0.0 : Belief.Agent.Memory;
        }

        /// <summary>Pass each agent's intent to its allies, if they have call-outs.</summary>
        public void Hear(Intent ally)
        {
            foreach (string signal in ally.Signals) Belief.SignalAges[signal] = 0.0;
            Belief.RallyPoint = ally.RallyPoint ?? Belief.RallyPoint;
        }

        /// <summary>The orders hold until the next think, which fills in the same ones.</summary>
        public Orders Think()
        {
            foreach (Contact enemy in Belief.Enemies)
            {
                if (!enemy.InView) seenSince.Remove(enemy.Id);
                else if (!seenSince.ContainsKey(enemy.Id)) seenSince[enemy.Id] = Belief.Time;
            }
            Intent intent = orders.Intent = Belief.Decide();
            orders.Clear();
            orders.Arrival = Belief.Radii(ArrivalInRadii);
            orders.Weapon = intent.Target == null ? Belief.Weapon : BestWeapon();
            if (intent.Target != null && intent.Target.InView)
            {
                orders.Watched = Belief.Time - seenSince[intent.Target.Id];
                orders.Fire = orders.Watched >= Belief.Agent.Reaction;
            }
            CarryOut(intent);
            orders.Fire = orders.Fire && CanFire();
            orders.Bark = intent.Bark == bark ? "" : intent.Bark;
            bark = intent.Bark;
            Belief.RallyPoint = intent.RallyPoint ?? Belief.RallyPoint;
            Belief.Squad?.Report(Belief, orders);
            return orders;
        }

        void CarryOut(Intent intent)
        {
            Goal? goal = intent.Goal == Goal.Throw ? grenades.Throw() : drills.Run();
            if (goal != null) orders.Destination = Pursue(goal.Value, intent);
            orders.Crouch |= intent.Has(Manner.Crouched);
            orders.HoldsFire |= intent.Has(Manner.HoldingFire);
            if (intent.Has(Manner.Unseen)) orders.UnseenBy = Belief.Threat();
            if (!grenades.Avoid() && (goal == Goal.Fight || intent.Has(Manner.Dodging))) footwork.Run();
            orders.LookAt = LookAt(goal);
        }

        bool CanFire()
        {
            if (orders.HoldsFire || orders.Reload || Belief.Reloading) return false;
            bool isKnown = Belief.Agent.Rules.Guns.TryGetValue(orders.Weapon, out Gun gun);
            return !isKnown || Belief.LengthTo(Belief.Target.Position) <= gun.Reach;
        }

        Point? Pursue(Goal goal, Intent intent)
        {
            if (goal == Goal.Wait || goal == Goal.Scan) return null;
            if (goal == Goal.MoveTo)
            {
                Point point = Belief.Level.Reachable(intent.Point.Value);
                bool isTaken = Belief.Bystander?.DistanceTo(point) < Belief.Radii(TakenInRadii);
                return isTaken || Belief.IsWithin(ArrivalInRadii, point) ? (Point?)null : point;
            }
            if ((goal == Goal.Attack || goal == Goal.Fight) && intent.Target != null)
            {
                return intent.Target.InView ? Circle(intent.Target) : Hunt(intent.Target);
            }
            return (goal == Goal.Fetch ? Belief.NearestItem(intent.Kind)?.Position : null) ?? Explore();
        }

        Point Explore()
        {
            if (waypoint == null || !IsOnTheWay(waypoint.Value)) waypoint = Belief.Level.RandomPoint();
            return waypoint.Value;
        }

        /// <summary>Go to where it was last sensed, then explore until there is a newer lead.</summary>
        Point Hunt(Contact target)
        {
            if (Belief.Time - target.Age > huntedUntil)
            {
                Point point = Belief.Level.Reachable(target.Position);
                if (IsOnTheWay(point)) return point;
                huntedUntil = Belief.Time;
            }
            return Explore();
        }

        /// <summary>Keep stepping to one side, and swap sides at a wall.</summary>
        Point Circle(Contact target)
        {
            Point toward = Belief.Position.DirectionTo(target.Position);
            orders.Arrival = 0.0;
            for (int attempt = 0; attempt < 2; attempt++, side = -side)
            {
                Point point = Belief.Position.Moved(new Point(-toward.Y, toward.X),
                    side * Belief.Radii(SidestepInRadii));
                if (Belief.Level.CanWalk(Belief.Position, point)) return point;
            }
            return target.Position;
        }

        /// <summary>Until it is there, or has taken far too long.</summary>
        bool IsOnTheWay(Point point)
        {
            if (destination?.IsAt(point) != true)
            {
                destination = point;
                deadline = Belief.Time + Patience * Belief.LengthTo(point) / Belief.Agent.Speed + SpareSeconds;
            }
            return !Belief.IsWithin(ThereInRadii, point) && Belief.Time <= deadline;
        }

        /// <summary>A target in view comes before what a drill looks at, and that before a target just lost.</summary>
        Point? LookAt(Goal? goal)
        {
            Contact target = Belief.Target;
            bool isFresh = target != null && target.Age <= Belief.Agent.Persistence;
            if (isFresh && !orders.HoldsFire && (target.InView || orders.LookAt == null)) return target.Position;
            if (goal != Goal.Scan) return orders.LookAt;
            return Belief.Position.Moved(Belief.Facing.Turned(Belief.Handedness * ScanAngle), Belief.Radii(1.0));
        }

        string BestWeapon()
        {
            double away = Belief.LengthTo(Belief.Target.Position);
            foreach (Band band in Belief.Agent.Rules.Bands)
            {
                foreach (string weapon in band.Weapons)
                {
                    if (away <= band.UpTo && Belief.Ammo(weapon) > 0.0) return weapon;
                }
            }
            return Belief.Weapon;
        }

        void Age(List<Contact> contacts, double seconds)
        {
            for (int place = contacts.Count - 1; place >= 0; place--)
            {
                Contact contact = contacts[place];
                contact.Age += seconds;
                contact.InView = false;
                if (contact.Age > Belief.Agent.Memory) Drop(contacts, contact);
            }
        }

        void Drop(List<Contact> contacts, Contact contact)
        {
            if (contact != null && contacts.Remove(contact)) spareContacts.Push(contact);
        }

        /// <summary>Whether it is news. The newest word counts, and its own eyes before a report of that moment.</summary>
        bool Remember(List<Contact> contacts, Contact news)
        {
            if (!news.InView && fellAt.TryGetValue(news.Id, out double fell) && Belief.Time - news.Age <= fell)
            {
                return false;
            }
            Contact old = Belief.Among(contacts, news.Id);
            if (old == null) contacts.Add(old = spareContacts.Count > 0 ? spareContacts.Pop() : new Contact());
            else if (news.Age > old.Age || (news.Age == old.Age && old.InView)) return false;
            old.Set(news);
            return true;
        }
    }
}
