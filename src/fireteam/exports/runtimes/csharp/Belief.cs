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

        Intent intent = new Intent();

        /// <param name="scale">Your game's units in one length of the simulator.</param>
        /// <param name="yPointsDown">False for Unity's (x, y) in 2D and its (x, z) in 3D.</param>
        public Belief(Agent agent, Level level, double scale = 1.0, bool yPointsDown = true)
        {
            Agent = agent;
            Level = level;
            Scale = scale;
            Handedness = yPointsDown ? 1.0 : -1.0;
        }

        public Contact Target => intent.Target;

        public Intent Decide()
        {
            intent = new Intent { Target = ChooseTarget() };
            return Agent.Tactics(this);
        }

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
        public void CallOut(string signal) => intent.Signals.Add(signal);
        public void MarkRally(Point point) => intent.RallyPoint = point ?? intent.RallyPoint;

        public Intent MoveTo(Point point)
        {
            intent.Point = point;
            return Want(point == null ? Goal.Explore : Goal.MoveTo);
        }

        public Intent Fetch(string kind)
        {
            intent.Kind = kind;
            return Want(Goal.Fetch);
        }

        // Conditions

        public bool EnemyKnown() => Target != null;
        public bool Armed() => Agent.Rules.Pickups.Any(weapon => Ammo(weapon) > 0.0);
        public bool Sees(Point start, Point end) => Level.LineOfSight(start, end);

        // Positions. Null is one that is unknown.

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
