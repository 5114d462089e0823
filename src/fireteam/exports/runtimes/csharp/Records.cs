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

        public Point Turned(double angle) =>
            new Point(X * Math.Cos(angle) - Y * Math.Sin(angle), X * Math.Sin(angle) + Y * Math.Cos(angle));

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
        public double Armour; // Only at_weakest reads this.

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

    public enum Goal
    {
        Wait, Scan, Explore, Attack, MoveTo, Fetch, TakeCover, Peek, Suppress, Hold,
        Investigate, Search, Patrol, Throw, Reload, PlayObjective, Fight,
    }

    [Flags]
    public enum Wish { None = 0, Covered = 1, SeesEnemy = 2, Range = 4, FlanksEnemy = 8, CutsOff = 16, Apart = 32 }

    [Flags]
    public enum Manner
    {
        None = 0, Unseen = 1, Crouched = 2, HoldingFire = 4,
        AtNearest = 8, AtWeakest = 16, AtThreat = 32, AtAlliesTarget = 64, Dodging = 128,
    }

    public sealed class Intent
    {
        public Goal Goal;
        public Point Point; // With wishes, it is the place that the spot should be near.
        public string Kind = ""; // For Fetch.
        public Contact Target;
        public readonly HashSet<string> Signals = new HashSet<string>(); // These two are for its allies to hear.
        public Point RallyPoint;
        public Wish Wishes;
        public double WishedRange;
        public Manner Manners;
        public double KeptFor;
        public bool IsKept; // Whether it stands from an earlier think.
        public string Route = "", Bark = "", Play = "", Role = "";

        public bool Has(Manner manner) => (Manners & manner) != 0;

        /// <summary>The same again, but for its call-outs, which are sent only once.</summary>
        public Intent Kept() => new Intent
        {
            Goal = Goal, Point = Point, Kind = Kind, Wishes = Wishes, WishedRange = WishedRange,
            Manners = Manners, KeptFor = KeptFor, IsKept = true, Route = Route, Bark = Bark,
        };
    }

    public sealed class Orders
    {
        public Intent Intent;
        public Point Destination; // Walk as near as you can. Null is to stand.
        public Point LookAt; // Null is to face the way it walks.
        public bool Fire; // At Intent.Target, or at where it was last sensed.
        public string Weapon;
        public bool HoldsFire; // It would not fire even at an enemy in view.
        public bool Crouch, Reload;
        public Point ThrowAt;
        public double Pace = 1.0; // The share of its speed to go at.
        public bool Unseen; // Take a route that the enemy cannot see, if there is one.
        public string Bark = ""; // Only on the think on which it changes.
    }

    /// <summary>Where to hide, and where to fire from. Behind low cover they are the same.</summary>
    public struct Station
    {
        public readonly Point Place, Peek;

        public Station(Point place, Point peek)
        {
            Place = place;
            Peek = peek;
        }
    }

    /// <summary>An agent fills in the same one each time that it asks.</summary>
    public sealed class SpotQuery
    {
        public Wish Wishes;
        public double WishedRange;
        public Point Near;
        public Point Start; // Where the agent is.
        public Point Threat; // Null if there is none.
        public Point Front; // A unit vector from the threat, toward what it is busy with.
        public readonly List<Point> Taken = new List<Point>(); // Where allies stand or are going.
        public Station? Current; // Give this again unless another is clearly better.
    }

    /// <summary>What a squad knows of one of its members.</summary>
    public sealed class Post
    {
        public double Luck;
        public bool IsAlive, IsFlanking;
        public Point Position, Destination; // Null until it has thought.
        public int? Target, FiredAt;
        public double FiredAge = Belief.Unknown;
    }

    /// <summary>Questions about your level. Override them: these answers are those of an endless plain.</summary>
    public class Level
    {
        public virtual bool LineOfSight(Point start, Point end) => true;

        /// <summary>The nearest place to stand that is in the enemy's sight, or else hidden from it.</summary>
        public virtual Point Spot(Point near, Point enemy, bool inSight) => null;

        /// <summary>A place that can be walked to.</summary>
        public virtual Point RandomPoint() => Point.Zero;

        /// <summary>Whether low cover would hide one who crouched at the place.</summary>
        public virtual bool Shelters(Point place, Point threat) => false;

        /// <summary>With null, the agent makes do with the place that the query is near.</summary>
        public virtual Station? BestSpot(SpotQuery query) => null;

        /// <summary>Ground that the squad has not seen lately. The clue may be null.</summary>
        public virtual Point SearchPoint(Point start, Point clue) => RandomPoint();
    }

    /// <summary>One of Tactics.Agents. Its lengths are the simulator's.</summary>
    public sealed class Agent
    {
        public string Name;
        public Func<Belief, Intent> Tactics;
        public Rules Rules;
        public Dictionary<string, Func<Belief, Intent>> Roles;
        public Play[] Plays;
        public int Bot, Place;
        public string Targeting;
        public double Radius, Speed, Standoff, Memory, Persistence, Reaction, ThinkEvery;
        public double TimeLimit, SearchesFor, SuspectsFor, WeaponRange, BlastClearance, FullHealth;
        public double AddedAimNoise, MostFiring;
    }

    public sealed class Play
    {
        public string Name;
        public double Weight;
        public Func<Belief, bool> Condition; // Null always holds.
        public string[] Roles;
    }

    public sealed class Rules
    {
        public string[] Weapons, Pickups;
        public Band[] Bands;
        public int FirstEnemy;
        public string Grenade;
        public Dictionary<string, double> Reaches;
        public double TicksPerSecond, ThrowEvery;
        public bool HasDrills, HasZone, ZoneScores, Defending;

        // Each belief starts with its own copy of these, in your game's units.
        public Dictionary<string, Point> Markers;
        public Dictionary<string, Point[]> Routes;

        // For the influence nodes: each bot's damage a second with each weapon, by distance.
        public double FirepowerSteps;
        public Dictionary<string, double[]>[] Firepower;
    }

    /// <summary>Up to a distance, the guns from best to worst.</summary>
    public sealed class Band
    {
        public double UpTo;
        public string[] Weapons;
    }
}
