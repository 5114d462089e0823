// The kinds of figure that a squad's file states. Lengths are the simulator's, and angles degrees.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;

    public sealed class Agent
    {
        public string Name, Targeting, FirstWeapon;
        public Func<Belief, Intent> Tactics;
        public Rules Rules;
        public Dictionary<string, Func<Belief, Intent>> Roles;
        public Play[] Plays;
        public int Bot, Place;
        public Dictionary<string, int> Loadout;
        public string[] Unlimited;
        public bool Shares, FeelsHits, CollectsItems, KnowsItems;
        public double Radius, FullHealth, Speed, Acceleration, SidewaysPace, BackwardPace, CrouchedPace, FootstepRange;
        public double ViewCosine, ViewDistance, Hearing, NoticeTime, Memory, Persistence, SearchesFor, SuspectsFor;
        public double Reaction, TurnRate, AimTolerance, AimNoise, AddedAimNoise, MostFiring;
        public double MovingSpread, SuppressedSpread, SuppressionTime, SettlingSpread, SettlingTime;
        public double ThinkEvery, TimeLimit, Standoff, WeaponRange, BlastClearance;
    }

    public sealed class Play
    {
        public string Name;
        public double Weight;
        public Func<Belief, bool> Condition; // Null always holds.
        public string[] Roles;
    }

    public sealed class Gun
    {
        public string Name;
        public double Interval, Reach, EffectiveRange, Magazine, Rounds, ReloadTime, SoundRange;
        public double Damage, Pellets, Spread, Speed, Fuse, BlastDamage, BlastRadius;
    }

    public sealed class Rules
    {
        public string[] Weapons, Pickups;
        public Dictionary<string, Gun> Guns;
        public Band[] Bands;
        public string Grenade, EnemyWeapon, Terrain;
        public int FirstEnemy;
        public bool IsEncounter, HasZone, ZoneScores, Defending;
        public double TicksPerSecond, FarDistance, RadioEvery, RadioDelay, RadioLoss;
        public double EnemyHealth, EnemySpeed, EnemyFootstepRange, ZoneX, ZoneY, ZoneRadius;
        public double MapX, MapY, MapUnits; // The level's corner in its map file, and that file's units in one length.
        public double Closing, Cohesion, CrowdedAbove, Caution, Weaving, Alarm, Restlessness; // Of its footwork.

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
