// One member's weapons: rounds, magazines, rates of fire, and how far its shots stray.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;

    public class Arms
    {
        public readonly Dictionary<string, int> Rounds = new Dictionary<string, int>();
        public double SuppressedUntil = double.NegativeInfinity;

        readonly Func<double> draw;
        readonly Dictionary<string, Use> uses = new Dictionary<string, Use> { [""] = new Use() };

        Agent agent;

        public Arms(Agent agent, Func<double> draw = null)
        {
            this.draw = draw ?? Belief.AnyDraw;
            BelongTo(agent);
        }

        /// <summary>For a change of squad. It keeps what it has of a weapon that it carried before.</summary>
        public void BelongTo(Agent owner)
        {
            agent = owner;
            foreach (string weapon in agent.Rules.Weapons)
            {
                if (!uses.ContainsKey(weapon)) uses[weapon] = new Use();
                if (!Rounds.ContainsKey(weapon) && agent.Loadout.ContainsKey(weapon))
                {
                    Rounds[weapon] = agent.Loadout[weapon];
                }
            }
        }

        /// <summary>The share that is left.</summary>
        public virtual double Magazine(string weapon) => 1.0 - uses[weapon].Spent / agent.Rules.Guns[weapon].Magazine;

        public virtual bool IsReloading(string weapon, double time) =>
            time < uses[weapon].ReloadedAt - Belief.AnInstant;
        public virtual double ReadyIn(string weapon, double time) => uses[weapon].ReadyAt - time;

        public virtual bool CanFire(string weapon, double time) =>
            ReadyIn(weapon, time) <= Belief.AnInstant && Rounds.TryGetValue(weapon, out int left) && left > 0;

        /// <summary>Whether it had to. It begins when the weapon would next have been ready.</summary>
        public virtual bool Reload(string weapon, double time)
        {
            Use use = uses[weapon];
            if (use.Spent == 0.0) return false;
            use.Spent = 0.0;
            use.ReadyAt = use.ReloadedAt = Math.Max(use.ReadyAt, time) + agent.Rules.Guns[weapon].ReloadTime;
            return true;
        }

        /// <summary>Whether that emptied the magazine. A shot on the first frame that it could be loses no time.</summary>
        public virtual bool Spend(string weapon, double time, double frame)
        {
            Gun gun = agent.Rules.Guns[weapon];
            Use use = uses[weapon];
            use.ReadyAt = (time - use.ReadyAt < frame ? use.ReadyAt : time) + Math.Max(gun.Interval, gun.Fuse);
            if (Array.IndexOf(agent.Unlimited, weapon) < 0) Rounds[weapon] -= (int)gun.Rounds;
            if (gun.Magazine < Belief.Unknown) use.Spent += gun.Rounds;
            return use.Spent + gun.Rounds > gun.Magazine && Reload(weapon, time);
        }

        /// <summary>In radians. Moving, near misses and a target that has only just appeared all spoil its aim.</summary>
        public virtual double AimError(double speed, double watched, double time)
        {
            double noise = agent.AimNoise + agent.AddedAimNoise + agent.MovingSpread * speed / agent.Speed;
            if (time < SuppressedUntil) noise += agent.SuppressedSpread;
            noise += agent.SettlingSpread * Math.Max(1.0 - watched / agent.SettlingTime, 0.0);
            return Math.Min(noise * Belief.Degree, Math.PI / 2.0) * (2.0 * draw() - 1.0);
        }

        /// <summary>In radians, for one pellet.</summary>
        public virtual double Scatter(string weapon) =>
            agent.Rules.Guns[weapon].Spread * Belief.Degree * (draw() + draw() - 1.0);

        sealed class Use
        {
            public double Spent, ReadyAt = -Belief.Unknown, ReloadedAt = -Belief.Unknown;
        }
    }
}
