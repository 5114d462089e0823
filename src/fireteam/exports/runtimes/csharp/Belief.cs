// What one agent knows, and the few sums from which `tactics` works out every node.
// Fields are in your game's units, and times in seconds. Readings come out in the simulator's lengths.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Linq;

    public sealed class Belief
    {
        /// <summary>What an unknown reading gives. Arithmetic saturates here too.</summary>
        public const double Unknown = 1000000.0;

        public const double AnInstant = 1e-6; // Seconds, for what a sum of times may be out by.
        public const double Degree = Math.PI / 180.0;
        public const int Room = 64; // Lists begin with room for so many, and allocate only if they outgrow it.

        public static readonly Func<double> AnyDraw = new Random().NextDouble;

        const double Tiny = 1e-300;
        const double FacingCosine = 0.9659258262890683; // Of 15 degrees.
        const double HorizonSeconds = 3.0;
        const double BehindCover = 0.25;
        const double LookingAway = 0.4;
        const Manner TargetManners = Manner.AtNearest | Manner.AtWeakest | Manner.AtThreat | Manner.AtAlliesTarget;

        public readonly double Scale, Handedness;
        public double Time, Health, Armour, ScoreLead, ZoneRadius;
        public double HurtAge = Unknown;
        public Point Position, Facing, Velocity, Home, MapCenter, Zone;
        public Point? RallyPoint;
        public Point? HomeFacing; // By default, how it first faces.
        public Point? Bystander; // Someone who stands still at its elbow.
        public string Weapon = "";
        public Dictionary<string, int> Rounds = new Dictionary<string, int>();
        public readonly Dictionary<string, double> SignalAges =
            new Dictionary<string, double> { { "alpha", Unknown }, { "bravo", Unknown } };
        public readonly List<Contact> Enemies = new List<Contact>(Room), Allies = new List<Contact>(Room);
        public readonly List<Item> Items = new List<Item>(Room);
        public double Magazine = 1.0; // The share that is left.
        public bool Crouching, Reloading, Suppressed, ObjectiveHeld, ObjectiveLost, HasZone, Defending;
        public Dictionary<string, Point> Markers;
        public Dictionary<string, Point[]> Routes;

        // A mind keeps these up.
        public double ContactAge = Unknown, SuspicionAge = Unknown;
        public Point ContactPoint, SuspicionPoint;
        public double ThrowIn; // Seconds until it can throw again.

        // A squad keeps these up.
        public Squad Squad;
        public Func<double> Draw = AnyDraw;
        public Post Post = new Post();
        public double Luck, AlliesAlive, AlliesFiring;
        public string Play = "", Role = "";
        public double KeptUntil = -Unknown;

        readonly Intent intent = new Intent();

        /// <param name="scale">Your game's units in one length of the simulator.</param>
        /// <param name="yPointsDown">False for Unity's (x, y) in 2D and its (x, z) in 3D.</param>
        public Belief(Agent agent, Level level, double scale = 1.0, bool yPointsDown = true)
        {
            Scale = scale;
            Handedness = yPointsDown ? 1.0 : -1.0;
            Become(agent, level);
        }

        public Agent Agent { get; private set; }
        public Level Level { get; private set; }
        public Contact Target { get; private set; }
        public double ClueTime => Time - Math.Min(ContactAge, SuspicionAge);

        /// <summary>Take on an agent of any squad, and keep what it knows.</summary>
        public void Become(Agent agent, Level level)
        {
            Agent = agent;
            Level = level;
            Role = "";
            KeptUntil = -Unknown;
            HasZone = agent.Rules.HasZone;
            Defending = agent.Rules.Defending;
            Markers = agent.Rules.Markers.ToDictionary(each => each.Key, each => InGame(each.Value));
            Routes = agent.Rules.Routes.ToDictionary(each => each.Key, each => each.Value.Select(InGame).ToArray());
            if (Weapon != "" && !agent.Rules.Guns.ContainsKey(Weapon)) Weapon = agent.FirstWeapon;
        }

        /// <summary>The intent holds until the next decision, which fills in the same one.</summary>
        public Intent Decide()
        {
            Target = ChooseTarget();
            Squad?.Brief(this);
            intent.Renew(Time < KeptUntil - AnInstant);
            if (!intent.IsKept)
            {
                (Agent.Roles.TryGetValue(Role, out var tactics) ? tactics : Agent.Tactics)(this);
                KeptUntil = intent.KeptFor > 0.0 ? Time + intent.KeptFor : -Unknown;
            }
            if (intent.Has(TargetManners)) Target = TargetInManner();
            intent.Target = Target;
            intent.Play = Play;
            intent.Role = Role;
            return intent;
        }

        /// <summary>Of those in view, if any is. Of two that are as good, it takes the nearer.</summary>
        Contact TargetInManner()
        {
            bool seesAny = Nearest(Enemies, Test.InView) != null;
            Contact best = null;
            foreach (Contact enemy in Enemies)
            {
                if (seesAny && !enemy.InView) continue;
                double worse = best == null ? -1.0 : Rank(enemy) - Rank(best);
                if (worse == 0.0) worse = Position.DistanceTo(enemy.Position) - Position.DistanceTo(best.Position);
                if (worse < 0.0) best = enemy;
            }
            return best;
        }

        /// <summary>Lower is a better target. Of several manners, the first that is tested here counts.</summary>
        double Rank(Contact enemy)
        {
            if (intent.Has(Manner.AtAlliesTarget)) return -(Squad?.AlliesAfter(this, enemy.Id) ?? 0);
            if (intent.Has(Manner.AtWeakest)) return enemy.Health + enemy.Armour;
            Point there = enemy.Position, facing = enemy.Facing;
            double distance = Position.DistanceTo(there);
            if (!intent.Has(Manner.AtThreat)) return distance;
            // One with its back turned counts as three times as far.
            return distance + (distance - ((Position.X - there.X) * facing.X + (Position.Y - there.Y) * facing.Y));
        }

        Point InGame(Point point) => new Point(point.X * Scale, point.Y * Scale * Handedness);

        /// <summary>The nearest enemy of the first of these kinds: in view, behind no wall, sensed lately, in memory.</summary>
        Contact ChooseTarget()
        {
            Contact visible = Agent.Targeting != "visible" ? null
                : Nearest(Enemies, Test.InView) ?? Nearest(Enemies, Test.Exposed);
            return visible ?? Nearest(Enemies, Test.Fresh) ?? Nearest(Enemies, Test.Known);
        }

        enum Test { Known, Fresh, Exposed, InView }

        Contact Nearest(List<Contact> contacts, Test test)
        {
            Contact best = null;
            foreach (Contact each in contacts)
            {
                if (Position.SquaredTo(each.Position) >= best?.Position.SquaredTo(Position)) continue;
                bool passes = test == Test.InView ? each.InView : test == Test.Known || each.Age <= Agent.Persistence;
                if (passes && (test != Test.Exposed || Sees(Position, each.Position))) best = each;
            }
            return best;
        }

        /// <summary>With no kind, it is the nearest weapon.</summary>
        public Item NearestItem(string kind = null)
        {
            Item best = null;
            foreach (Item item in Items)
            {
                bool isWanted = kind == null ? Agent.Rules.Guns.ContainsKey(item.Kind) : item.Kind == kind;
                if (isWanted && item.BackIn <= 0.0 && (best == null || WalkTo(item) < WalkTo(best))) best = item;
            }
            return best;
        }

        public static Contact Among(List<Contact> contacts, int id)
        {
            foreach (Contact contact in contacts)
            {
                if (contact.Id == id) return contact;
            }
            return null;
        }

        public Item ItemWith(int id)
        {
            foreach (Item item in Items)
            {
                if (item.Id == id) return item;
            }
            return null;
        }

        /// <summary>Where its allies stand or are going.</summary>
        public void ListAlliesGoals(List<Point> goals)
        {
            goals.Clear();
            Squad?.ListTaken(this, goals);
        }

        public Contact EnemyWith(int id) => Among(Enemies, id);
        public double Radii(double count) => count * Agent.Radius * Scale;
        public bool IsWithin(double radii, Point point) => Position.DistanceTo(point) < Radii(radii);

        // Actions

        public Intent Attack() => Want(Goal.Attack);
        public Intent Explore() => Want(Goal.Explore);
        public Intent Wait() => Want(Goal.Wait);
        public Intent Scan() => Want(Goal.Scan);
        public Intent TakeCover() => Want(Goal.TakeCover);
        public Intent Fight() => Want(Goal.Fight);
        public Intent Investigate() => Want(Goal.Investigate);
        public Intent Search() => Want(Goal.Search);
        public Intent Throw() => Want(Goal.Throw);
        public Intent Reload() => Want(Goal.Reload);
        public Intent PlayObjective() => Want(Goal.PlayObjective);
        public Intent MoveTo(Point? point) => WantAt(Goal.MoveTo, point);
        public Intent Peek(Point? point) => WantAt(Goal.Peek, point);
        public Intent Suppress(Point? point) => WantAt(Goal.Suppress, point);
        public Intent Hold(Point? point) => WantAt(Goal.Hold, point);
        public void Say(string bark) => intent.Bark = bark;
        public void InManner(Manner manner) => intent.Manners |= manner;
        public void MarkRally(Point? point) => intent.RallyPoint = point ?? intent.RallyPoint;

        public void CallOut(string signal)
        {
            if (!intent.Signals.Contains(signal)) intent.Signals.Add(signal);
        }

        public Intent Patrol(string route)
        {
            intent.Route = route;
            return Want(Goal.Patrol);
        }

        public Intent Fetch(string kind)
        {
            intent.Kind = kind;
            return Want(Goal.Fetch);
        }

        public void KeepFor(double seconds)
        {
            double rate = Agent.Rules.TicksPerSecond;
            intent.KeptFor = Math.Floor(Math.Max(seconds, 0.0) * rate + 0.5) / rate;
        }

        /// <summary>It only notes the wishes. The spot is chosen when the goal is carried out.</summary>
        public Point? Spot(Point? near, Wish wishes, double wishedRange = 0.0)
        {
            if (near == null) return null;
            intent.Wishes = wishes;
            intent.WishedRange = wishedRange * Scale;
            return near;
        }

        // Conditions

        public bool EnemyKnown() => Target != null;
        public bool Sees(Point start, Point end) => Level.LineOfSight(start, end);
        public bool CanHide(Point place, Point threat) => Level.Shelters(place, threat) || !Sees(threat, place);

        public bool Armed()
        {
            foreach (string weapon in Agent.Rules.Pickups)
            {
                if (Ammo(weapon) > 0.0) return true;
            }
            return false;
        }

        public string Awareness()
        {
            if (Enemies.Count > 0) return "fighting";
            if (ContactAge <= Agent.SearchesFor) return "searching";
            return SuspicionAge <= Agent.SuspectsFor ? "suspicious" : "calm";
        }

        public bool CanThrow()
        {
            if (Target == null || Grenades() <= 0.0 || ThrowIn > AnInstant) return false;
            double away = LengthTo(Target.Position), reach = Agent.Rules.Guns[Agent.Rules.Grenade].Reach;
            return Agent.BlastClearance < away && away <= reach && Sees(Position, Target.Position);
        }

        // Positions. Null is one that is unknown.

        public Point? Marker(string name) => Markers.TryGetValue(name, out Point point) ? point : (Point?)null;
        public Point Objective() => HasZone ? Zone : MapCenter;
        public Point? NearestWeapon() => NearestItem()?.Position;
        public Point? Clue() =>
            Awareness() == "calm" ? (Point?)null : SuspicionAge < ContactAge ? SuspicionPoint : ContactPoint;
        public Point? NearestAlly() => Nearest(Allies, Test.Known)?.Position;

        /// <summary>What to beware of: its target, or else its latest clue.</summary>
        public Point? Threat() => Target?.Position ?? Clue();

        public Point? AlliesCenter()
        {
            Point total = Point.Zero;
            foreach (Contact ally in Allies) total += ally.Position;
            return Allies.Count == 0 ? (Point?)null : new Point(total.X / Allies.Count, total.Y / Allies.Count);
        }

        public Point? Between(Point? one, Point? other) => (one + other) * 0.5;

        // Readings and arithmetic

        public double Ammo(string weapon) => Rounds.TryGetValue(weapon, out int rounds) ? rounds : 0;
        public double Grenades() => Ammo(Agent.Rules.Grenade);
        public double Count(List<Contact> contacts) => contacts.Count;
        public double Distance(Point start, Point end) => start.DistanceTo(end);
        public double SignalAge(string signal) => SignalAges[signal];
        public double HealthDistance() => Distance(NearestItem("health"));
        public double WeaponDistance() => Distance(NearestItem());
        public double Limit(double number) => Math.Min(Math.Max(number, -Unknown), Unknown);

        public double Divide(double dividend, double divisor) =>
            Math.Abs(divisor) < Tiny ? 1.0 : Limit(dividend / divisor);

        public double EnemyInfluence()
        {
            double total = 0.0;
            foreach (Contact enemy in Enemies) total += InfluenceOnMe(enemy);
            return Limit(total);
        }

        /// <summary>Their fire on the enemy that bears hardest on me.</summary>
        public double AllyInfluence()
        {
            if (Enemies.Count == 0) return 0.0;
            Point rival = Point.Zero;
            double most = -1.0, total = 0.0;
            foreach (Contact enemy in Enemies)
            {
                double influence = InfluenceOnMe(enemy);
                if (influence > most) rival = enemy.Position;
                most = Math.Max(most, influence);
            }
            foreach (Contact ally in Allies) total += Influence(ally, Agent.Bot, rival, rival);
            return Limit(total);
        }

        Intent Want(Goal goal)
        {
            intent.Goal = goal;
            return intent;
        }

        Intent WantAt(Goal goal, Point? point)
        {
            intent.IsNearMe = point?.IsAt(Position) == true;
            intent.Point = point;
            return Want(point == null ? Goal.Explore : goal);
        }

        public double LengthTo(Point? point) =>
            point == null ? Unknown : Limit(Position.DistanceTo(point.Value) / Scale);
        double Distance(Item item) => item == null ? Unknown : Limit(WalkTo(item) / Scale);
        double WalkTo(Item item) => item.Distance >= 0.0 ? item.Distance : Position.DistanceTo(item.Position);

        public Point? AwayFrom(Point? point) =>
            Position + point?.DirectionTo(Position) * (Agent.Standoff * Scale);

        public Point? ByEnemy(double ahead, double aside)
        {
            if (Target == null) return null;
            Point facing = Target.Facing;
            // One that was only heard is taken to face me.
            if (facing.X == 0.0 && facing.Y == 0.0) facing = Target.Position.DirectionTo(Position);
            var direction = new Point(facing.X * ahead - facing.Y * aside, facing.Y * ahead + facing.X * aside);
            return Target.Position.Moved(direction, Agent.Standoff * Scale);
        }

        public Point? BySight(bool inSight)
        {
            if (Target == null) return null;
            Point enemy = Target.Position;
            if (Level.LineOfSight(enemy, Position) == inSight) return Position;
            Point failingThat = inSight ? enemy : new Point(2.0 * Position.X - enemy.X, 2.0 * Position.Y - enemy.Y);
            return Level.Spot(Position, enemy, inSight) ?? failingThat;
        }

        public double InfluenceOnMe(Contact enemy) => Influence(enemy, Agent.Rules.FirstEnemy, Position, Position);

        /// <summary>The damage to expect at a place in the next few seconds. It is less unless that faces the aim.</summary>
        public double Influence(Contact source, int usualBot, Point on, Point aim)
        {
            double presence = Math.Max(1.0 - source.Age / (Agent.Memory + Agent.ThinkEvery), 0.0);
            double damage = Firepower(source.Bot < 0 ? usualBot : source.Bot, source.Weapon, source.Position, on)
                * presence;
            return damage * (Attention(source, aim) >= 0.0 ? 1.0 : LookingAway);
        }

        public double Firepower(int bot, string weapon, Point start, Point end)
        {
            var table = Agent.Rules.Firepower[bot];
            double[] rates = table[table.ContainsKey(weapon) ? weapon : ""];
            double place = Math.Min(start.DistanceTo(end) / Scale * Agent.Rules.FirepowerSteps, rates.Length - 1);
            int step = Math.Min((int)place, rates.Length - 2);
            double rate = rates[step] + (rates[step + 1] - rates[step]) * (place - step);
            return rate * HorizonSeconds * (Sees(start, end) ? 1.0 : BehindCover);
        }

        /// <summary>Above 0 if it faces within 15 degrees of the point.</summary>
        public double Attention(Contact contact, Point point)
        {
            Point start = contact.Position, facing = contact.Facing;
            double toward = (point.X - start.X) * facing.X + (point.Y - start.Y) * facing.Y;
            return toward - FacingCosine * start.DistanceTo(point);
        }
    }
}
