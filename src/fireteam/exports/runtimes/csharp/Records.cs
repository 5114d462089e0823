// What your game and the squad tell each other. Lengths are in your game's units, and times in seconds.

using System;
using System.Collections.Generic;

namespace Fireteam
{
    /// <summary>On the ground. In Unity that is (x, z), whose second axis points up the map.</summary>
    public sealed class Point
    {
        public static readonly Point Zero = new Point(0.0, 0.0);

        public readonly double X, Y;

        public Point(double x, double y)
        {
            X = x;
            Y = y;
        }

        public double SquaredTo(Point other) => (other.X - X) * (other.X - X) + (other.Y - Y) * (other.Y - Y);

        public double DistanceTo(Point other) => Math.Sqrt(SquaredTo(other));

        public Point Moved(Point direction, double distance) =>
            new Point(X + direction.X * distance, Y + direction.Y * distance);

        public Point DirectionTo(Point other)
        {
            double distance = DistanceTo(other);
            double inverse = distance > 0.0 ? 1.0 / distance : 0.0;
            return new Point((other.X - X) * inverse, (other.Y - Y) * inverse);
        }
    }

    /// <summary>Another bot, as it was last sensed.</summary>
    public sealed class Contact
    {
        public int Id;
        public Point Position = Point.Zero;
        public Point Facing = Point.Zero; // A unit vector, or zero if it was only heard.
        public double Health; // Its full health, less the damage known of.
        public double Age;
        public bool InView;
        public string Weapon = ""; // Only the influence nodes read this and the next.
        public int Bot = -1; // Which of the scenario's bots it shoots like. -1 is this agent, or the first enemy.

        public Contact Copy() => (Contact)MemberwiseClone();
    }

    public sealed class Item
    {
        public int Id;
        public string Kind = ""; // "health", "armour" or a weapon's name.
        public Point Position = Point.Zero;
        public double Distance = -1.0; // On foot. -1 stands for the straight line.
        public double BackIn; // Seconds until it is expected back.

        public Item Copy() => (Item)MemberwiseClone();
    }

    public enum Goal { Wait, Scan, Explore, Attack, MoveTo, Fetch }

    public sealed class Intent
    {
        public Goal Goal;
        public Point Point; // For MoveTo.
        public string Kind = ""; // For Fetch.
        public Contact Target;
        public readonly HashSet<string> Signals = new HashSet<string>(); // These two are for its allies to hear.
        public Point RallyPoint;
    }

    public sealed class Orders
    {
        public Intent Intent;
        public Point Destination; // Walk as near as you can. Null is to stand.
        public Point LookAt; // Null is to face the way it walks.
        public bool Fire; // At Intent.Target.
        public string Weapon;
    }

    /// <summary>Questions about your level. Override them: these answers are those of an endless plain.</summary>
    public class Level
    {
        public virtual bool LineOfSight(Point start, Point end) => true;

        /// <summary>The nearest place to stand that is in the enemy's sight, or else hidden from it.</summary>
        public virtual Point Spot(Point near, Point enemy, bool inSight) => null;

        /// <summary>A place that can be walked to.</summary>
        public virtual Point RandomPoint() => Point.Zero;
    }

    /// <summary>One of Tactics.Agents. Its lengths are the simulator's.</summary>
    public sealed class Agent
    {
        public string Name;
        public Func<Belief, Intent> Tactics;
        public Rules Rules;
        public int Bot;
        public string Targeting;
        public double Radius, Speed, Standoff, Memory, Persistence, Reaction, ThinkEvery;
    }

    public sealed class Rules
    {
        public string[] Weapons, Pickups;
        public Band[] Bands;
        public int FirstEnemy;

        // For the influence nodes: each bot's damage a second with each weapon, by distance.
        public double FirepowerSteps;
        public Dictionary<string, double[]>[] Firepower;
    }

    /// <summary>Up to a distance, the weapons from best to worst.</summary>
    public sealed class Band
    {
        public double UpTo;
        public string[] Weapons;
    }
}
