// What one agent knows, and the few sums from which `tactics` works out every node.
// Fields are in your game's units, and times in seconds. Readings come out in the simulator's lengths.

using System;
using System.Collections.Generic;
using System.Linq;

namespace Fireteam
{
    public sealed class Belief
    {
        /// <summary>What an unknown reading gives. Arithmetic saturates here too.</summary>
        public const double Unknown = 1000000.0;

        const double Tiny = 1e-300;
        const double FacingCosine = 0.9659258262890683; // Of 15 degrees.
        const double HorizonSeconds = 3.0;
        const double BehindCover = 0.25;
        const double LookingAway = 0.4;
        const double AnInstant = 1e-6; // Seconds, for what a sum of times may be out by.
        const Manner TargetManners = Manner.AtNearest | Manner.AtWeakest | Manner.AtThreat | Manner.AtAlliesTarget;

        public readonly Agent Agent;
        public readonly Level Level;
        public readonly double Scale, Handedness;
        public double Time, Health, Armour, ScoreLead, ZoneRadius;
        public double HurtAge = Unknown;
        public Point Position = Point.Zero, Facing = Point.Zero;
        public Point Home = Point.Zero, MapCenter = Point.Zero, Zone = Point.Zero;
        public Point RallyPoint;
        public string Weapon = "";
        public readonly Dictionary<string, int> Rounds = new Dictionary<string, int>();
        public readonly Dictionary<string, double> SignalAges =
            new Dictionary<string, double> { { "alpha", Unknown }, { "bravo", Unknown } };
        public readonly List<Contact> Enemies = new List<Contact>(), Allies = new List<Contact>();
        public readonly List<Item> Items = new List<Item>();
        public double Magazine = 1.0; // The share that is left.
        public bool Reloading, Suppressed, ObjectiveHeld, ObjectiveLost, HasZone, Defending;
        public readonly Dictionary<string, Point> Markers;
        public readonly Dictionary<string, Point[]> Routes;

        // A mind keeps these up.
        public double ContactAge = Unknown, SuspicionAge = Unknown;
        public Point ContactPoint = Point.Zero, SuspicionPoint = Point.Zero;
        public double ThrowIn; // Seconds until it can throw again.

        // A squad keeps these up.
        public Squad Squad;
        public Post Post = new Post();
        public double Luck, AlliesAlive, AlliesFiring;
        public string Play = "", Role = "";
        public double KeptUntil = -Unknown;

        Intent intent = new Intent();

        /// <param name="scale">Your game's units in one length of the simulator.</param>
        /// <param name="yPointsDown">False for Unity's (x, y) in 2D and its (x, z) in 3D.</param>
        public Belief(Agent agent, Level level, double scale = 1.0, bool yPointsDown = true)
        {
            Agent = agent;
            Level = level;
            Scale = scale;
            Handedness = yPointsDown ? 1.0 : -1.0;
            HasZone = agent.Rules.HasZone;
            Defending = agent.Rules.Defending;
            Markers = agent.Rules.Markers.ToDictionary(each => each.Key, each => InGame(each.Value));
            Routes = agent.Rules.Routes.ToDictionary(each => each.Key, each => each.Value.Select(InGame).ToArray());
        }

        public Contact Target { get; private set; }

        public Intent Decide()
        {
            Target = ChooseTarget();
            Squad?.Brief(this);
            if (Time < KeptUntil - AnInstant)
            {
                intent = intent.Kept();
            }
            else
            {
                intent = new Intent();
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
            bool seesAny = Enemies.Exists(enemy => enemy.InView);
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
            var fresh = Enemies.Where(enemy => enemy.Age <= Agent.Persistence);
            var visible = Agent.Targeting != "visible" ? null
                : Nearest(Enemies.Where(enemy => enemy.InView))
                    ?? Nearest(fresh.Where(enemy => Level.LineOfSight(Position, enemy.Position)));
            return visible ?? Nearest(fresh) ?? Nearest(Enemies);
        }

        public Item NearestItem(params string[] kinds) =>
            Least(Items.Where(item => kinds.Contains(item.Kind) && item.BackIn <= 0.0), WalkTo);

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
        public Intent MoveTo(Point point) => WantAt(Goal.MoveTo, point);
        public Intent Peek(Point point) => WantAt(Goal.Peek, point);
        public Intent Suppress(Point point) => WantAt(Goal.Suppress, point);
        public Intent Hold(Point point) => WantAt(Goal.Hold, point);
        public void Say(string bark) => intent.Bark = bark;
        public void InManner(Manner manner) => intent.Manners |= manner;
        public void CallOut(string signal) => intent.Signals.Add(signal);
        public void MarkRally(Point point) => intent.RallyPoint = point ?? intent.RallyPoint;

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
        public Point Spot(Point near, Wish wishes, double wishedRange = 0.0)
        {
            if (near == null) return null;
            intent.Wishes = wishes;
            intent.WishedRange = wishedRange * Scale;
            return near;
        }

        // Conditions

        public bool EnemyKnown() => Target != null;
        public bool Armed() => Agent.Rules.Pickups.Any(weapon => Ammo(weapon) > 0.0);
        public bool Sees(Point start, Point end) => Level.LineOfSight(start, end);
        public bool CanHide(Point place, Point threat) => Level.Shelters(place, threat) || !Sees(threat, place);

        public string Awareness()
        {
            if (Enemies.Count > 0) return "fighting";
            if (ContactAge <= Agent.SearchesFor) return "searching";
            return SuspicionAge <= Agent.SuspectsFor ? "suspicious" : "calm";
        }

        public bool CanThrow()
        {
            if (Target == null || Grenades() <= 0.0 || ThrowIn > AnInstant) return false;
            double away = LengthTo(Target.Position), reach = Agent.Rules.Reaches[Agent.Rules.Grenade];
            return Agent.BlastClearance < away && away <= reach && Sees(Position, Target.Position);
        }

        // Positions. Null is one that is unknown.

        public Point Marker(string name) => Markers.TryGetValue(name, out Point point) ? point : null;
        public Point Objective() => HasZone ? Zone : MapCenter;
        public Point NearestWeapon() => NearestItem(Agent.Rules.Weapons)?.Position;
        public Point Clue() => Awareness() == "calm" ? null : SuspicionAge < ContactAge ? SuspicionPoint : ContactPoint;
        public Point NearestAlly() => Nearest(Allies)?.Position;

        public Point AlliesCenter()
        {
            Point total = Allies.Aggregate(Point.Zero, (sum, ally) => sum.Moved(ally.Position, 1.0));
            return Allies.Count == 0 ? null : new Point(total.X / Allies.Count, total.Y / Allies.Count);
        }

        public Point Between(Point one, Point other) =>
            one == null || other == null ? null : new Point((one.X + other.X) / 2.0, (one.Y + other.Y) / 2.0);

        // Readings and arithmetic

        public double Ammo(string weapon) => Rounds.TryGetValue(weapon, out int rounds) ? rounds : 0;
        public double Grenades() => Ammo(Agent.Rules.Grenade);
        public double Count(List<Contact> contacts) => contacts.Count;
        public double Distance(Point start, Point end) => start.DistanceTo(end);
        public double SignalAge(string signal) => SignalAges[signal];
        public double HealthDistance() => Distance(NearestItem("health"));
        public double WeaponDistance() => Distance(NearestItem(Agent.Rules.Weapons));
        public double EnemyInfluence() => Limit(Enemies.Sum(enemy => Threat(enemy)));
        public double Limit(double number) => Math.Min(Math.Max(number, -Unknown), Unknown);

        public double Divide(double dividend, double divisor) =>
            Math.Abs(divisor) < Tiny ? 1.0 : Limit(dividend / divisor);

        /// <summary>Their fire on the enemy that bears hardest on me.</summary>
        public double AllyInfluence()
        {
            Point rival = Least(Enemies, enemy => -Threat(enemy))?.Position;
            if (rival == null) return 0.0;
            return Limit(Allies.Sum(ally => Influence(ally, Agent.Bot, rival, Level.LineOfSight(ally.Position, rival))));
        }

        Intent Want(Goal goal)
        {
            intent.Goal = goal;
            return intent;
        }

        Intent WantAt(Goal goal, Point point)
        {
            intent.Point = point;
            return Want(point == null ? Goal.Explore : goal);
        }

        Contact Nearest(IEnumerable<Contact> contacts) => Least(contacts, each => Position.SquaredTo(each.Position));
        public double LengthTo(Point point) => point == null ? Unknown : Limit(Position.DistanceTo(point) / Scale);
        double Distance(Item item) => item == null ? Unknown : Limit(WalkTo(item) / Scale);
        double WalkTo(Item item) => item.Distance >= 0.0 ? item.Distance : Position.DistanceTo(item.Position);

        public Point AwayFrom(Point point) =>
            point == null ? null : Position.Moved(point.DirectionTo(Position), Agent.Standoff * Scale);

        public Point ByEnemy(double ahead, double aside)
        {
            if (Target == null) return null;
            Point facing = Target.Facing;
            // One that was only heard is taken to face me.
            if (facing.X == 0.0 && facing.Y == 0.0) facing = Target.Position.DirectionTo(Position);
            var direction = new Point(facing.X * ahead - facing.Y * aside, facing.Y * ahead + facing.X * aside);
            return Target.Position.Moved(direction, Agent.Standoff * Scale);
        }

        public Point BySight(bool inSight)
        {
            Point enemy = Target?.Position;
            if (enemy == null) return null;
            if (Level.LineOfSight(enemy, Position) == inSight) return Position;
            Point failingThat = inSight ? enemy : new Point(2.0 * Position.X - enemy.X, 2.0 * Position.Y - enemy.Y);
            return Level.Spot(Position, enemy, inSight) ?? failingThat;
        }

        double Threat(Contact enemy) =>
            Influence(enemy, Agent.Rules.FirstEnemy, Position, Level.LineOfSight(Position, enemy.Position));

        /// <summary>The damage to expect from a bot in the next few seconds.</summary>
        double Influence(Contact source, int usualBot, Point on, bool isClear)
        {
            var table = Agent.Rules.Firepower[source.Bot < 0 ? usualBot : source.Bot];
            double[] rates = table[table.ContainsKey(source.Weapon) ? source.Weapon : ""];
            double distance = source.Position.DistanceTo(on) / Scale;
            double place = Math.Min(distance * Agent.Rules.FirepowerSteps, rates.Length - 1);
            int step = Math.Min((int)place, rates.Length - 2);
            double rate = rates[step] + (rates[step + 1] - rates[step]) * (place - step);
            double presence = Math.Max(1.0 - source.Age / (Agent.Memory + Agent.ThinkEvery), 0.0);
            double seconds = HorizonSeconds * (isClear ? 1.0 : BehindCover);
            return rate * presence * seconds * (Attention(source, on) >= 0.0 ? 1.0 : LookingAway);
        }

        /// <summary>Above 0 if it faces within 15 degrees of the point.</summary>
        public double Attention(Contact contact, Point point)
        {
            Point start = contact.Position, facing = contact.Facing;
            double toward = (point.X - start.X) * facing.X + (point.Y - start.Y) * facing.Y;
            return toward - FacingCosine * start.DistanceTo(point);
        }

        /// <summary>The first of those that cost least, or null.</summary>
        static T Least<T>(IEnumerable<T> choices, Func<T, double> costOf) where T : class
        {
            T best = null;
            double lowest = double.PositiveInfinity;
            foreach (T choice in choices)
            {
                double cost = costOf(choice);
                if (cost >= lowest) continue;
                best = choice;
                lowest = cost;
            }
            return best;
        }
    }
}
