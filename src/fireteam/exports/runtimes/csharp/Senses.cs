// One member's sight, hearing and touch, which tell its mind. If it shares, it passes that on.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;

    public class Senses
    {
        // Each multiplies its notice time.
        const double AtNoDistance = 0.1, AtTheEdgeOfView = 2.0, OfOneWhoCrouches = 2.0, WhenSuspicious = 0.5,
            WhenAlert = 0.25;

        const double HalfNoticed = 0.5; // From here on, a glimpse makes it suspicious.
        const double Fading = 0.5; // What is left of a glimpse after each look that misses.
        const double QuietPace = 0.55; // Up to this share of top speed, steps make no sound.
        const double GuessedRange = 0.5; // Of the distance that counts as far.
        const double ShortOfAWall = 0.9;
        const double UnderfootInRadii = 3.0;

        protected readonly Mind mind;
        protected readonly Belief me;
        protected readonly Body body;

        readonly Radio radio;
        readonly Contact contact = new Contact();
        readonly Item item = new Item();
        readonly Dictionary<int, double> noticing = new Dictionary<int, double>(Belief.Room); // It grows to 1 in sight.
        readonly Dictionary<int, Point> felt = new Dictionary<int, Point>(Belief.Room); // Where each hit came from.
        readonly List<int> found = new List<int>(Belief.Room); // The fallen allies that it has seen.

        double sensedAt = double.NegativeInfinity;

        public Senses(Mind mind, Body body, Radio radio)
        {
            this.mind = mind;
            this.body = body;
            this.radio = radio;
            me = mind.Belief;
        }

        public virtual void SenseBodies(List<Body> bodies)
        {
            foreach (Body other in bodies)
            {
                if (other == body) continue;
                if (!other.IsAlive) FindFallen(other);
                else if (IsInView(other) && (other.IsAlly || HasNoticed(other))) Report(other, Sighting(other));
                else Listen(other);
            }
            foreach (KeyValuePair<int, Point> hit in felt) GuessShooter(hit.Key, hit.Value);
            felt.Clear();
            sensedAt = me.Time;
        }

        /// <summary>It learns of one that its side threw, or that has landed in view or at its feet.</summary>
        public virtual void SenseGrenades(List<Grenade> grenades)
        {
            foreach (Grenade each in grenades)
            {
                bool isFound = me.Time >= each.LandsAt
                    && (me.IsWithin(UnderfootInRadii, each.Position) || CanSee(each.Position));
                if (me.Time < each.BurstsAt && (each.IsOurs || isFound))
                {
                    mind.NoticeGrenade(each.Position, each.BurstsAt - me.Time);
                }
            }
        }

        public virtual void SensePickups(List<Pickup> pickups)
        {
            for (int id = 0; id < pickups.Count; id++)
            {
                Pickup each = pickups[id];
                Item known = me.ItemWith(id);
                bool isNews = known == null || known.BackIn <= 0.0 != each.IsThere;
                if (!isNews || !(me.Agent.KnowsItems || CanSee(each.Position))) continue;
                mind.NoticeItem(item.Set(id, each.Kind, each.Position), each.IsThere);
                var message = new Message { Topic = Topic.Item, Subject = id, Position = each.Position,
                    Word = each.Kind };
                message.Amount = each.IsThere ? 1.0 : 0.0;
                Share(message, me.Time);
            }
        }

        public void Share(Message message, double time)
        {
            if (me.Agent.Shares) radio.Send(body.Id, message, time);
        }

        public void FeelHit(Body shooter)
        {
            if (me.Agent.FeelsHits) felt[shooter.Id] = shooter.Position;
        }

        bool CanSee(Point place)
        {
            double distance = me.Position.DistanceTo(place);
            bool isAhead = (place - me.Position).Dot(me.Facing) >= me.Agent.ViewCosine * distance;
            return isAhead && distance <= me.Agent.ViewDistance && me.Sees(me.Position, place);
        }

        /// <summary>Low cover blocks sight both ways.</summary>
        bool IsInView(Body other)
        {
            bool isInView = CanSee(other.Position)
                && !(other.Crouching && me.Level.Shelters(other.Position, me.Position))
                && !(me.Crouching && me.Level.Shelters(me.Position, other.Position));
            if (!isInView && !other.IsAlly && noticing.ContainsKey(other.Id)) noticing[other.Id] *= Fading;
            return isInView;
        }

        bool HasNoticed(Body enemy)
        {
            if (me.Agent.NoticeTime == 0.0 || me.EnemyWith(enemy.Id) != null)
            {
                noticing.Remove(enemy.Id);
                return true;
            }
            string state = me.Awareness();
            double wariness = state == "calm" ? 1.0 : state == "suspicious" ? WhenSuspicious : WhenAlert;
            noticing.TryGetValue(enemy.Id, out double share);
            noticing[enemy.Id] = share += me.Agent.ThinkEvery / (me.Agent.NoticeTime * Difficulty(enemy) * wariness);
            if (share >= HalfNoticed && share < 1.0) mind.Suspect(enemy.Position);
            return share >= 1.0;
        }

        /// <summary>1 for one who stands straight ahead, at the distance that the scenario calls far.</summary>
        double Difficulty(Body enemy)
        {
            Point offset = enemy.Position - me.Position;
            double edge = 1.0 - Math.Max(me.Agent.ViewCosine, -1.0);
            double aside = Math.Min((1.0 - offset.Unit.Dot(me.Facing)) / edge, 1.0);
            double byDistance = AtNoDistance + (1.0 - AtNoDistance) * offset.Length / me.Agent.Rules.FarDistance;
            return byDistance * (1.0 + (AtTheEdgeOfView - 1.0) * aside) * (enemy.Crouching ? OfOneWhoCrouches : 1.0);
        }

        Contact Sighting(Body other)
        {
            contact.Set(other.Id, other.Position, 0.0).InView = true;
            contact.Facing = other.Facing;
            contact.Velocity = other.Velocity;
            contact.Weapon = other.Weapon;
            return contact;
        }

        /// <summary>A shot drowns its steps.</summary>
        void Listen(Body other)
        {
            bool isShot = other.ShotAt >= sensedAt - Belief.AnInstant && other.ShotReach > 0.0;
            double pace = other.Velocity.Length / other.Speed;
            double steps = pace > QuietPace && !other.Crouching ? pace * other.FootstepRange : 0.0;
            double reach = (isShot ? other.ShotReach : steps) * me.Agent.Hearing;
            Point place = isShot ? other.ShotFrom : other.Position;
            if (reach == 0.0 || me.Position.DistanceTo(place) >= reach + me.Agent.Radius || !CanPlace(other, isShot, place))
            {
                return;
            }
            Report(other, contact.Set(other.Id, place, isShot ? me.Time - other.ShotAt : 0.0));
        }

        /// <summary>A calm one cannot place an enemy's noise, and a suspicious one places shots but not steps.</summary>
        bool CanPlace(Body maker, bool isShot, Point place)
        {
            string state = me.Awareness();
            bool isVague = me.Agent.NoticeTime > 0.0 && (state == "calm" || (state == "suspicious" && !isShot));
            if (isVague && (isShot || !maker.IsAlly)) mind.Suspect(place);
            return maker.IsAlly || !isVague;
        }

        /// <summary>Its direction is known, and its distance is a guess.</summary>
        void GuessShooter(int shooter, Point firedFrom)
        {
            Contact known = me.EnemyWith(shooter);
            if (known?.Age < me.Time - sensedAt || firedFrom.IsAt(me.Position)) return;
            Point toward = me.Position.DirectionTo(firedFrom);
            double guess = known?.Position.DistanceTo(me.Position) ?? GuessedRange * me.Agent.Rules.FarDistance;
            guess = Math.Min(guess, ShortOfAWall * me.Level.DistanceToWall(me.Position, toward));
            NoteEnemy(contact.Set(shooter, me.Position.Moved(toward, guess), me.HurtAge));
        }

        void FindFallen(Body other)
        {
            if (!other.IsAlly || !me.Agent.Rules.IsEncounter || found.Contains(other.Id) || !CanSee(other.Position))
            {
                return;
            }
            found.Add(other.Id);
            mind.Suspect(other.Position);
        }

        void Report(Body other, Contact news)
        {
            found.Remove(other.Id);
            if (other.IsAlly) mind.NoticeAlly(news);
            else NoteEnemy(news);
        }

        protected void NoteEnemy(Contact enemy)
        {
            if (!mind.NoticeEnemy(enemy)) return;
            var message = new Message { Topic = Topic.Sensed, Subject = enemy.Id, Position = enemy.Position };
            message.Facing = enemy.Facing;
            message.Word = enemy.Weapon;
            message.Amount = me.Time - enemy.Age;
            Share(message, me.Time);
        }
    }
}
