// A squad at work in your game, with its senses, radio, spots, routes and aim.
//
// On each frame, bring the bodies up to date, call Update, and carry out each member's controls.
// Tell it of shots, hits and grenades as they happen. All is in the lengths of the squad's level.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;

    public sealed class Crew
    {
        const int ThinkTogether = 4; // A larger crew takes turns, which spreads its work over the frames.
        const int AlliesAtALook = 8;
        const double RoundTime = 1.0 / 64.0;
        const double BurstSeconds = 0.05;
        const double FlightShare = 0.4; // Of a grenade's fuse.

        public readonly List<Member> Members = new List<Member>(); // Those who are alive.
        public readonly List<Pickup> Pickups = new List<Pickup>();
        public readonly Radio Radio;
        public double Time, ScoreLead;

        readonly Func<double> draw;
        readonly Parts parts;
        readonly List<Body> bodies = new List<Body>(), sought = new List<Body>();
        readonly Dictionary<int, Body> byId = new Dictionary<int, Body>();
        readonly List<Grenade> grenades = new List<Grenade>(Belief.Room);
        readonly List<Member> waiting = new List<Member>(Belief.Room); // To think in this round.

        Squad squad;
        int lastId, round, roundSize;
        double roundAt;

        /// <param name="draw">Gives a random number from 0 up to 1.</param>
        public Crew(Agent[] agents, Func<double> draw = null, Parts parts = null)
        {
            this.draw = draw ?? Belief.AnyDraw;
            this.parts = parts ?? new Parts();
            Radio = this.parts.Radio(agents[0].Rules, this.draw);
            Swap(agents);
        }

        public Agent[] Agents { get; private set; }
        public Ground Ground { get; private set; }
        public Rules Rules => Agents[0].Rules;

        Point Zone => new Point(Rules.ZoneX, Rules.ZoneY);

        /// <summary>Play another squad from now on. Members keep what they know and carry.</summary>
        public void Swap(Agent[] agents)
        {
            Agents = agents;
            Radio.Rules = Rules;
            squad = new Squad(agents, draw);
            BakedLevel level = BakedLevel.Of(Rules.Terrain);
            if (Ground?.Baked != level) Ground = parts.Ground(level, draw);
            foreach (Body body in bodies) GiveFigures(body);
            foreach (Member member in Members)
            {
                member.Belief.Become(AgentOf(member.Body), Ground);
                member.Arms.BelongTo(member.Belief.Agent);
                Enlist(member.Belief);
            }
        }

        /// <summary>Bodies take the squad's agents in the order in which they are added.</summary>
        public void AddMember(Body body)
        {
            body.Place = 0;
            while (bodies.Exists(each => each.IsAlly && each.Place == body.Place)) body.Place++;
            Add(body, true);
        }

        public void AddEnemy(Body body) => Add(body, false);

        public void Remove(Body body)
        {
            if (body.IsAlive) Fall(body);
            bodies.Remove(body);
            byId.Remove(body.Id);
        }

        public void Update(double seconds)
        {
            foreach (Body body in bodies)
            {
                if (body.IsAlive && body.Health <= 0.0) Fall(body);
                else if (!body.IsAlive && body.Health > 0.0) Rise(body);
            }
            foreach (Member member in Members) member.BeginFrame(Time);
            TakeTurns();
            foreach (Member member in Members)
            {
                if (member.Orders != null) member.Act(Time, seconds);
            }
            Time += seconds;
            // So that 60 frames are not a hair short of a second.
            double rounded = Math.Round(Time / RoundTime) * RoundTime;
            if (Math.Abs(Time - rounded) < Belief.AnInstant) Time = rounded;
        }

        /// <summary>An enemy's shot, which is heard, and which spoils the aim of those whom it comes near.</summary>
        public void Shot(Body shooter, Point end)
        {
            if (shooter.IsAlly) return;
            Gun gun = Rules.Guns[Rules.Guns.ContainsKey(shooter.Weapon) ? shooter.Weapon : Rules.EnemyWeapon];
            shooter.MakeNoise(gun.SoundRange, Time - Belief.AnInstant);
            foreach (Member member in Members) member.NoteShot(shooter.Position, end, Time);
        }

        /// <summary>By either side. The shooter may be null. A blast tells nothing of where its thrower is.</summary>
        public void Hit(Body shooter, Body victim, double damage)
        {
            bool isABlast = false;
            foreach (Grenade each in grenades) isABlast |= Math.Abs(each.BurstsAt - Time) < BurstSeconds;
            victim.LastHitBy = shooter;
            foreach (Member member in Members)
            {
                if (member.Body == victim) member.NoteBeingHit(isABlast ? null : shooter, Time);
                else if (member.Body == shooter && !victim.IsAlly) member.NoteHitting(victim, damage, Time);
            }
        }

        /// <summary>As it is thrown, by either side.</summary>
        public void Grenade(Body thrower, Point landsAt, double fuse) => grenades.Add(new Grenade
        {
            Position = landsAt, IsOurs = thrower?.IsAlly == true, LandsAt = Time + FlightShare * fuse,
                BurstsAt = Time + fuse,
        });

        /// <summary>Any other sound. It makes those in reach suspicious.</summary>
        public void Noise(Point place, double reach)
        {
            foreach (Member member in Members)
            {
                if (member.Body.Position.DistanceTo(place) < reach * member.Belief.Agent.Hearing)
                {
                    member.Mind.Suspect(place);
                }
            }
        }

        void Add(Body body, bool isAlly)
        {
            body.Id = ++lastId;
            body.IsAlly = isAlly;
            bodies.Add(byId[body.Id] = body);
            sought.Capacity = bodies.Capacity;
            GiveFigures(body);
        }

        Agent AgentOf(Body body) => Agents[body.Place % Agents.Length];

        void GiveFigures(Body body)
        {
            body.Speed = body.IsAlly ? AgentOf(body).Speed : Rules.EnemySpeed;
            body.FootstepRange = body.IsAlly ? AgentOf(body).FootstepRange : Rules.EnemyFootstepRange;
        }

        void Rise(Body body)
        {
            body.IsAlive = true;
            if (!body.IsAlly) return;
            var belief = new Belief(AgentOf(body), Ground) { Time = Time };
            Enlist(belief);
            Members.Add(new Member(belief, body, Radio, parts));
            Radio.TuneIn(body.Id);
        }

        void Enlist(Belief belief)
        {
            belief.Zone = Zone;
            belief.ZoneRadius = Rules.ZoneRadius;
            belief.MapCenter = Ground.Baked.Extent * 0.5;
            squad.Join(belief);
        }

        void Fall(Body body)
        {
            body.IsAlive = false;
            Member fallen = null;
            foreach (Member member in Members)
            {
                if (member.Body == body) fallen = member;
                else member.NoteDeath(body, Time);
            }
            if (fallen == null) return;
            squad.Leave(fallen.Belief);
            Radio.TuneOut(body.Id);
            Members.Remove(fallen);
            waiting.Remove(fallen);
        }

        void TakeTurns()
        {
            double period = Agents[0].ThinkEvery;
            if (waiting.Count == 0 && Time >= roundAt - Belief.AnInstant)
            {
                roundAt = Math.Max(roundAt, Time - period) + period;
                foreach (Member member in Members) waiting.Add(member);
                roundSize = Members.Count;
                round++;
                Radio.Tidy();
                while (grenades.Count > 0 && grenades[0].BurstsAt <= Time - BurstSeconds) grenades.RemoveAt(0);
            }
            double left = (roundAt - Time) / period - Belief.AnInstant;
            while (waiting.Count > 0 && waiting.Count >= left * roundSize)
            {
                Think(Math.Min(ThinkTogether, waiting.Count));
            }
        }

        /// <summary>All sense before any listens, so that with no delay they hear each other at once.</summary>
        void Think(int count)
        {
            bool isOurs = IsInTheZone(true), isTheirs = IsInTheZone(false);
            for (int place = 0; place < count; place++)
            {
                Member member = waiting[place];
                member.Feel(Time, bodies);
                member.Senses.SenseBodies(Sought());
                member.Senses.SenseGrenades(grenades);
                if (member.Belief.Agent.CollectsItems) member.Senses.SensePickups(Pickups);
            }
            for (int place = 0; place < count; place++)
            {
                Member member = waiting[place];
                member.Belief.ScoreLead = ScoreLead;
                member.Belief.ObjectiveHeld = isOurs && !isTheirs;
                member.Belief.ObjectiveLost = isTheirs && !isOurs;
                member.Listen();
                member.Think(Ground, byId);
            }
            waiting.RemoveRange(0, count);
        }

        /// <summary>For this side or the other. Its defenders hinder nobody.</summary>
        bool IsInTheZone(bool isAlly)
        {
            if (!Rules.HasZone || (!Rules.ZoneScores && isAlly == Rules.Defending)) return false;
            foreach (Body body in bodies)
            {
                if (body.IsAlive && body.IsAlly == isAlly && body.Position.DistanceTo(Zone) <= Rules.ZoneRadius)
                {
                    return true;
                }
            }
            return false;
        }

        /// <summary>Every enemy, but of a large crew only a share in each round, since all look for all.</summary>
        List<Body> Sought()
        {
            int shares = (Members.Count + AlliesAtALook - 1) / AlliesAtALook;
            sought.Clear();
            foreach (Body body in bodies)
            {
                if (!body.IsAlly || (body.Id + round) % shares == 0) sought.Add(body);
            }
            return sought;
        }
    }
}
