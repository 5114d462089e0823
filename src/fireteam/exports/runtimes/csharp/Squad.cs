// What agents have in common: the play and its roles, who is alive and firing, and where each is going.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Linq;

    /// <summary>Make one for each game.</summary>
    public sealed class Squad
    {
        const double FiringSeconds = 1.0; // An agent counts as firing for this long after it was told to.
        const double Few = 8.0;

        public readonly List<Post> Posts;
        public readonly int[] Order;
        public int Play;

        readonly Play[] plays;
        readonly Func<double> draw;

        /// <param name="draw">Gives a random number from 0 up to 1.</param>
        public Squad(Agent[] agents, Func<double> draw = null)
        {
            plays = agents[0].Plays;
            this.draw = draw ?? Belief.AnyDraw;
            Order = DrawPlays();
            Posts = agents.Select(_ => new Post { Luck = this.draw() }).ToList();
        }

        /// <summary>For each life. It takes its agent's post, or another if that is filled.</summary>
        public void Join(Belief me)
        {
            Post post = Posts[me.Agent.Place];
            if (post.IsAlive) post = Posts.Find(each => !each.IsAlive);
            if (post == null) Posts.Add(post = new Post { Luck = draw() });
            post.IsAlive = true;
            me.Squad = this;
            me.Post = post;
            me.Luck = post.Luck;
            me.Draw = draw;
        }

        /// <summary>When it falls.</summary>
        public void Leave(Belief me)
        {
            me.Post.IsAlive = false;
            me.Post.Position = me.Post.Destination = null;
            me.Post.Target = null;
            me.Post.FiredAge = Belief.Unknown;
            me.Squad = null;
        }

        /// <summary>The first who is alive calls the play for all.</summary>
        public void Brief(Belief me)
        {
            me.AlliesAlive = me.AlliesFiring = 0.0;
            foreach (Post post in Posts)
            {
                if (IsAlly(me, post)) me.AlliesAlive++;
                if (IsAlly(me, post) && IsFiring(post)) me.AlliesFiring++;
            }
            if (plays.Length == 0) return;
            int place = Posts.IndexOf(me.Post);
            if (Living(0, place) == 0) Play = CallPlay(me);
            string[] roles = plays[Play].Roles;
            string role = roles[RankOf(place) % roles.Length];
            if (role != me.Role) me.KeptUntil = -Belief.Unknown;
            me.Play = plays[Play].Name;
            me.Role = role;
        }

        /// <summary>It also takes back an order to fire, if too many allies are firing at that target.</summary>
        public void Report(Belief me, Orders orders)
        {
            Post own = me.Post;
            own.Position = me.Position;
            own.Destination = orders.Destination ?? me.Position;
            own.Target = orders.Intent.Target?.Id;
            own.IsFlanking = (orders.Intent.Wishes & (Wish.FlanksEnemy | Wish.CutsOff)) != 0;
            orders.Fire = orders.Fire && TakesATurn(me);
        }

        /// <summary>If few enough of its allies are firing at its target, it counts as firing from now on.</summary>
        public bool TakesATurn(Belief me)
        {
            int others = 0;
            foreach (Post post in Posts)
            {
                if (IsAlly(me, post) && IsFiring(post) && post.FiredAt == me.Post.Target) others++;
            }
            if (others >= me.Agent.MostFiring) return false;
            me.Post.FiredAge = 0.0;
            me.Post.FiredAt = me.Post.Target;
            return true;
        }

        public int AlliesAfter(Belief me, int enemy)
        {
            int count = 0;
            foreach (Post post in Posts)
            {
                if (IsAlly(me, post) && post.Target == enemy) count++;
            }
            return count;
        }

        /// <summary>Adds where each ally stands or is going.</summary>
        public void ListTaken(Belief me, List<Point> taken)
        {
            foreach (Post post in Posts)
            {
                if (IsAlly(me, post) && post.Destination != null) taken.Add(post.Destination.Value);
            }
        }

        /// <summary>Looking for a better spot is slow, so a large squad waits this many times longer, and out of step.</summary>
        public double Patience() => Posts.Count <= Few ? 1.0 : 1.0 + (Posts.Count / Few - 1.0) * draw();

        /// <summary>Where the ally is who is nearest to a threat, of those who are not flanking it.</summary>
        public Point? NearestPinning(Belief me, Point threat)
        {
            Point? nearest = null;
            foreach (Post post in Posts)
            {
                if (!IsAlly(me, post) || post.Position == null || post.IsFlanking) continue;
                if (nearest == null || post.Position?.SquaredTo(threat) < nearest?.SquaredTo(threat))
                {
                    nearest = post.Position;
                }
            }
            return nearest;
        }

        static bool IsAlly(Belief me, Post post) => post.IsAlive && post != me.Post;

        static bool IsFiring(Post post) => post.FiredAge <= FiringSeconds;

        /// <summary>At random by weight. The first that holds is then a fair draw of those that do.</summary>
        int[] DrawPlays()
        {
            var waiting = Enumerable.Range(0, plays.Length).ToList();
            var order = new int[plays.Length];
            for (int place = 0; place < order.Length; place++)
            {
                double total = waiting.Sum(each => plays[each].Weight), left = draw() * total;
                foreach (int each in waiting)
                {
                    order[place] = each;
                    left -= plays[each].Weight;
                    if (left < 0.0 || total == 0.0) break;
                }
                waiting.Remove(order[place]);
            }
            return order;
        }

        /// <summary>If none holds, the last one stands.</summary>
        int CallPlay(Belief me)
        {
            foreach (int each in Order)
            {
                if (plays[each].Condition == null || plays[each].Condition(me)) return each;
            }
            return Play;
        }

        /// <summary>Each keeps the role of its place, but the last move up to fill those of the fallen.</summary>
        int RankOf(int place)
        {
            int count = Living(0, Posts.Count), movingUp = Living(count, place + 1);
            for (int rank = 0; movingUp > 0; rank++)
            {
                if (!Posts[rank].IsAlive && --movingUp == 0) return rank;
            }
            return place;
        }

        int Living(int start, int end)
        {
            int count = 0;
            for (int place = start; place < end; place++)
            {
                if (Posts[place].IsAlive) count++;
            }
            return count;
        }
    }
}
