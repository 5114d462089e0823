// What your game and the squad tell each other. Times are in seconds.
// So that thinking allocates nothing, an agent fills in the same intent and orders each time.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;

    /// <summary>Another bot, as it was last sensed.</summary>
    public sealed class Contact
    {
        public int Id;
        public Point Position, Velocity;
        public Point Facing; // A unit vector, or zero if it was only heard.
        public double Health; // Its full health, less the damage known of.
        public double Age;
        public bool InView;
        public string Weapon = ""; // Only the influence nodes read this and the next.
        public int Bot = -1; // Which of the scenario's bots it shoots like. -1 is this agent, or the first enemy.
        public double Armour; // Only at_weakest reads this.

        /// <summary>All else is as in a new one.</summary>
        public Contact Set(int id, Point position, double age)
        {
            Id = id;
            Position = position;
            Age = age;
            Velocity = Facing = Point.Zero;
            Health = Armour = 0.0;
            InView = false;
            Weapon = "";
            Bot = -1;
            return this;
        }

        public Contact Set(Contact other)
        {
            Id = other.Id;
            Position = other.Position;
            Age = other.Age;
            Velocity = other.Velocity;
            Facing = other.Facing;
            Health = other.Health;
            Armour = other.Armour;
            InView = other.InView;
            Weapon = other.Weapon;
            Bot = other.Bot;
            return this;
        }
    }

    public sealed class Item
    {
        public int Id;
        public string Kind = ""; // "health", "armour" or a weapon's name.
        public Point Position;
        public double Distance = -1.0; // On foot. -1 stands for the straight line.
        public double BackIn; // Seconds until it is expected back.

        public Item Set(int id, string kind, Point position, double distance = -1.0)
        {
            Id = id;
            Kind = kind;
            Position = position;
            Distance = distance;
            return this;
        }
    }

    public enum Goal
    {
        Wait, Scan, Explore, Attack, MoveTo, Fetch, TakeCover, Peek, Suppress, Hold,
        Investigate, Search, Patrol, Throw, Reload, PlayObjective, Fight,
    }

    [Flags]
    public enum Wish
    {
        None = 0, Covered = 1, SeesEnemy = 2, Range = 4, FlanksEnemy = 8, CutsOff = 16, Apart = 32, InZone = 64,
    }

    [Flags]
    public enum Manner
    {
        None = 0, Unseen = 1, Crouched = 2, HoldingFire = 4,
        AtNearest = 8, AtWeakest = 16, AtThreat = 32, AtAlliesTarget = 64, Dodging = 128,
    }

    public sealed class Intent
    {
        public Goal Goal;
        public Point? Point; // With wishes, it is the place that the spot should be near.
        public bool IsNearMe; // Whether that is wherever the agent happens to be.
        public string Kind = ""; // For Fetch.
        public Contact Target;
        public readonly List<string> Signals = new List<string>(2); // These two are for its allies to hear.
        public Point? RallyPoint;
        public Wish Wishes;
        public double WishedRange;
        public Manner Manners;
        public double KeptFor;
        public bool IsKept; // Whether it stands from an earlier think.
        public string Route = "", Bark = "", Play = "", Role = "";

        public bool Has(Manner manner) => (Manners & manner) != 0;

        /// <summary>One that is kept loses only its call-outs, which are sent once.</summary>
        public void Renew(bool isKept)
        {
            Signals.Clear();
            RallyPoint = null;
            IsKept = isKept;
            if (isKept) return;
            Point = null;
            Kind = Route = Bark = "";
            Wishes = Wish.None;
            Manners = Manner.None;
            WishedRange = KeptFor = 0.0;
        }
    }

    public sealed class Orders
    {
        public Intent Intent;
        public Point? Destination; // Walk as near as you can. Null is to stand.
        public double Arrival; // So near the destination, it is there.
        public Point? LookAt; // Null is to face the way it walks.
        public bool Fire; // At Intent.Target, or at where it was last sensed.
        public double Watched; // For how long that has been in view.
        public string Weapon;
        public bool HoldsFire; // It would not fire even at an enemy in view.
        public bool Crouch, Reload;
        public Point? ThrowAt;
        public Station Station; // The spot that it has chosen, if it asked for one.
        public double Pace; // The share of its speed to go at.
        public Point? UnseenBy; // Take a route that is hidden from here, if there is one.
        public string Bark = ""; // Only on the think on which it changes.

        public void Clear()
        {
            Destination = LookAt = ThrowAt = UnseenBy = null;
            Fire = HoldsFire = Crouch = Reload = false;
            Station = null;
            Watched = 0.0;
            Pace = 1.0;
        }
    }

    /// <summary>Where to hide, and where to fire from. Behind low cover they are the same.</summary>
    public class Station
    {
        public Point Place, Peek;
    }

    public sealed class SpotQuery
    {
        public Wish Wishes;
        public double WishedRange;
        public Point Near;
        public bool IsNearMe;
        public Station Current; // Give this again unless another is clearly better.
    }

    /// <summary>What a squad knows of one of its members.</summary>
    public sealed class Post
    {
        public double Luck;
        public bool IsAlive, IsFlanking;
        public Point? Position, Destination; // Null until it has thought.
        public int? Target, FiredAt;
        public double FiredAge = Belief.Unknown;
    }

    /// <summary>A member of a crew or one of its enemies, as it truly is, in the level's lengths.</summary>
    public class Body
    {
        // Your game keeps these up. With no health left, it has fallen.
        public Point Position, Velocity, Facing = new Point(1.0, 0.0);
        public double Health = 1.0, Armour;
        public bool Crouching;
        public string Weapon = "";

        // The crew keeps these.
        public int Id = -1, Place;
        public bool IsAlly, IsAlive;
        public double Speed = 1.0, FootstepRange, ShotAt = -Belief.Unknown, ShotReach;
        public Point ShotFrom;
        public Body LastHitBy;

        public void MakeNoise(double reach, double time)
        {
            if (reach <= 0.0) return;
            ShotAt = time;
            ShotFrom = Position;
            ShotReach = reach;
        }
    }

    /// <summary>What a member asks of its body on one frame.</summary>
    public sealed class Controls
    {
        public Point Velocity, Facing;
        public bool Crouch, BeginsReload;
        public string Weapon = "";
        public readonly List<Point> Shots = new List<Point>(Belief.Room); // A direction for each bullet or pellet.
        public double AimDistance; // These two are for a 3D game, to aim up or down by.
        public bool AimsLow; // At one who crouches.
        public Point? ThrowAt;
    }

    public sealed class Pickup
    {
        public string Kind; // "health", "armour" or a weapon's name.
        public Point Position;
        public bool IsThere = true;
    }

    public struct Grenade
    {
        public Point Position; // Where it lands.
        public bool IsOurs;
        public double LandsAt, BurstsAt;
    }
}
