// One life of one agent in a crew: its senses, mind, legs and aim, joined to a body.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;

    /// <summary>Override one of these to give a crew a part of your own.</summary>
    public class Parts
    {
        public virtual Ground Ground(BakedLevel level, Func<double> draw) => new Ground(level, draw);
        public virtual Radio Radio(Rules rules, Func<double> draw) => new Radio(rules, draw);
        public virtual Senses Senses(Mind mind, Body body, Radio radio) => new Senses(mind, body, radio);
        public virtual Arms Arms(Agent agent, Func<double> draw) => new Arms(agent, draw);
        public virtual Legs Legs(Body body) => new Legs(body);
        public virtual Aim Aim(Belief me, Body body, Arms arms) => new Aim(me, body, arms);
    }

    public sealed class Member
    {
        const double ElbowRoomInRadii = 4.4, NearMissInRadii = 4.0;
        const double NeighbourhoodInRadii = 8.0; // From farther off, nobody can bump into it before it thinks.
        const double StandingPace = 0.05;

        public readonly Body Body;
        public readonly Belief Belief;
        public readonly Mind Mind;
        public readonly Senses Senses;
        public readonly Arms Arms;
        public readonly Legs Legs;
        public readonly Aim Aim;
        public readonly Controls Controls = new Controls();
        public Orders Orders; // Null until it has thought.
        public bool HasThought; // On this frame.

        readonly Radio radio;
        readonly Contact report = new Contact();
        readonly Item item = new Item();
        readonly Dictionary<int, double> damage = new Dictionary<int, double>(Belief.Room); // Known of each enemy.

        double hurtAt = -Belief.Unknown, health;

        public Member(Belief belief, Body body, Radio radio, Parts parts)
        {
            Belief = belief;
            Body = body;
            this.radio = radio;
            health = body.Health;
            belief.Home = body.Position;
            belief.Weapon = belief.Agent.FirstWeapon;
            Mind = new Mind(belief);
            Senses = parts.Senses(Mind, body, radio);
            Arms = parts.Arms(belief.Agent, belief.Draw);
            Legs = parts.Legs(body);
            Aim = parts.Aim(belief, body, Arms);
            belief.Rounds = Arms.Rounds;
            Controls.Facing = body.Facing;
        }

        /// <summary>Bring the belief's own body up to date.</summary>
        internal void Feel(double time, List<Body> bodies)
        {
            Mind.PassTime(time - Belief.Time);
            Contact tracked = Aim.Tracked();
            if (tracked != null) Mind.NoticeEnemy(tracked);
            Belief.Position = Body.Position;
            Belief.Facing = Body.Facing;
            Belief.Velocity = Body.Velocity;
            Belief.Health = Body.Health;
            Belief.Armour = Body.Armour;
            Belief.Crouching = Body.Crouching;
            Belief.HurtAge = Math.Min(time - hurtAt, Belief.Unknown);
            Belief.Suppressed = time < Arms.SuppressedUntil;
            Belief.Magazine = Arms.Magazine(Belief.Weapon);
            Belief.Reloading = Arms.IsReloading(Belief.Weapon, time);
            Belief.ThrowIn = Arms.ReadyIn(Belief.Agent.Rules.Grenade, time);
            FeelForNeighbours(bodies);
        }

        internal void Listen()
        {
            while (radio.Receive(Body.Id, Belief.Time, out Message message)) Learn(message);
        }

        internal void Think(Ground ground, Dictionary<int, Body> bodies)
        {
            foreach (Contact enemy in Belief.Enemies)
            {
                enemy.Health = Math.Max(Belief.Agent.Rules.EnemyHealth - DamageTo(enemy.Id), 0.0);
            }
            Orders = Mind.Think();
            HasThought = true;
            CallOut(Orders.Intent);
            Belief.Weapon = Body.Weapon = Controls.Weapon = Orders.Weapon;
            Controls.Crouch = Orders.Crouch && Belief.Agent.Rules.IsEncounter;
            Controls.BeginsReload = Orders.Reload && Arms.Reload(Orders.Weapon, Belief.Time);
            Legs.Follow(Orders, Belief.Agent, ground);
            bodies.TryGetValue(Orders.Intent.Target?.Id ?? -1, out Body target);
            Aim.Follow(Orders, target);
        }

        internal void BeginFrame(double time)
        {
            HasThought = Controls.BeginsReload = false;
            Controls.Shots.Clear();
            Controls.ThrowAt = null;
            if (Body.Health < health) hurtAt = time;
            health = Body.Health;
        }

        internal void Act(double time, double seconds)
        {
            Controls.Velocity = Legs.Velocity(seconds);
            Aim.Work(Controls, Legs.Heading, time, seconds);
        }

        /// <summary>A shot that comes near spoils its aim, even if it strikes the wall beside it.</summary>
        internal void NoteShot(Point start, Point end, double time)
        {
            double along = (Body.Position - start).Dot(start.DirectionTo(end));
            double miss = start.Toward(end, along).DistanceTo(Body.Position);
            bool isNear = along > 0.0 && miss < Belief.Radii(NearMissInRadii);
            if (isNear && Belief.Agent.SuppressedSpread > 0.0)
            {
                Arms.SuppressedUntil = time + Belief.Agent.SuppressionTime;
            }
        }

        internal void NoteBeingHit(Body shooter, double time)
        {
            hurtAt = time;
            if (shooter != null && !shooter.IsAlly) Senses.FeelHit(shooter);
        }

        internal void NoteHitting(Body enemy, double dealt, double time)
        {
            var news = new Message { Topic = Topic.Hurt, Subject = enemy.Id, Amount = dealt };
            Learn(news);
            Senses.Share(news, time);
        }

        /// <summary>A death is known to those who had the fallen in view, and to the one who last hit it.</summary>
        internal void NoteDeath(Body fallen, double time)
        {
            Contact known = Belief.Among(fallen.IsAlly ? Belief.Allies : Belief.Enemies, fallen.Id);
            if (fallen.LastHitBy != Body && known?.InView != true) return;
            var news = new Message { Topic = Topic.Fell, Subject = fallen.Id };
            Learn(news);
            if (!fallen.IsAlly) Senses.Share(news, time);
        }

        double DamageTo(int enemy) => damage.TryGetValue(enemy, out double taken) ? taken : 0.0;

        /// <summary>These go by radio even where what it senses is not shared.</summary>
        void CallOut(Intent intent)
        {
            foreach (string word in intent.Signals)
            {
                radio.Send(Body.Id, new Message { Topic = Topic.Signal, Word = word }, Belief.Time);
            }
            if (intent.RallyPoint == null) return;
            radio.Send(Body.Id, new Message { Topic = Topic.Rally, Position = intent.RallyPoint.Value }, Belief.Time);
        }

        void Learn(Message news)
        {
            switch (news.Topic)
            {
                case Topic.Sensed: HearOf(news); break;
                case Topic.Hurt: damage[news.Subject] = DamageTo(news.Subject) + news.Amount; break;
                case Topic.Item:
                    Mind.NoticeItem(item.Set(news.Subject, news.Word, news.Position), news.Amount > 0.0);
                    break;
                case Topic.Signal: Belief.SignalAges[news.Word] = 0.0; break;
                case Topic.Rally: Belief.RallyPoint = news.Position; break;
                case Topic.Fell:
                    Mind.Forget(news.Subject);
                    damage.Remove(news.Subject);
                    break;
            }
        }

        void HearOf(Message sighting)
        {
            double age = Belief.Time - sighting.Amount;
            if (age >= Belief.EnemyWith(sighting.Subject)?.Age - Belief.AnInstant) return;
            report.Set(sighting.Subject, sighting.Position, age).Facing = sighting.Facing;
            report.Weapon = sighting.Word;
            Mind.NoticeEnemy(report);
        }

        void FeelForNeighbours(List<Body> bodies)
        {
            double nearest = Belief.Radii(ElbowRoomInRadii), neighbourhood = Belief.Radii(NeighbourhoodInRadii);
            Belief.Bystander = null;
            Legs.Neighbours.Clear();
            foreach (Body other in bodies)
            {
                double distance = Body.Position.DistanceTo(other.Position);
                if (other == Body || !other.IsAlive || distance >= neighbourhood) continue;
                Legs.Neighbours.Add(other);
                if (distance >= nearest || other.Velocity.Length >= StandingPace * other.Speed) continue;
                nearest = distance;
                Belief.Bystander = other.Position;
            }
        }
    }
}
