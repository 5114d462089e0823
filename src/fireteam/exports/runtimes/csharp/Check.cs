// Checks that this copy decides as the simulator did:
// mcs -define:FIRETEAM_CHECK -out:check.exe *.cs && mono check.exe [NAME]
// In a game: Check.Run(Tactics.Agents, vectors, Debug.Log). A shipped one needs neither this file nor the vectors.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Globalization;
    using global::System.IO;
    using global::System.Linq;
    using global::System.Reflection;
    using global::System.Text;

    public static class Check
    {
        const double Tolerance = 1e-6;
        static readonly string[] Signals = { "alpha", "bravo" };

#if FIRETEAM_CHECK
        public static int Main(string[] arguments)
        {
            string name = arguments.FirstOrDefault() ?? "tactics";
            string file = name == "tactics" ? "vectors.txt" : name + ".vectors.txt";
            string type = Path.GetFileName(name).Replace("_", "");
            Type squad = Type.GetType($"{typeof(Check).Namespace}.{type}", true, true);
            string vectors = File.ReadAllText(Path.Combine(AppDomain.CurrentDomain.BaseDirectory, file));
            return Run((Agent[])squad.GetField("Agents").GetValue(null), vectors, Console.WriteLine) ? 0 : 1;
        }
#endif

        public static bool Run(Agent[] agents, string vectors, Action<string> say)
        {
            string[] lines = vectors.Split(new[] { '\r', '\n' }, StringSplitOptions.RemoveEmptyEntries);
            int expected = int.Parse(lines[0].Split(' ').Last(), CultureInfo.InvariantCulture), agreed = 0;
            for (int index = 2; index < lines.Length; index++)
            {
                // Each decision is tried as it is, and in a game with other units whose y points up.
                string fields = lines[1], line = lines[index];
                if (new Row(agents, fields, line, 1.0, 1.0).Agrees()
                    && new Row(agents, fields, line, 1.0 / 32.0, -1.0).Agrees()) agreed++;
                else say($"line {index + 1}: another decision");
            }
            say($"{agreed} of {expected} decisions agree");
            return agreed == expected;
        }

        /// <summary>Reads one vector, and answers for the level from it.</summary>
        sealed class Row : Level
        {
            readonly Queue<string> words;
            readonly Agent[] agents;
            readonly string fields;
            readonly double scale, flip;
            List<Point[]> blocked, sheltered;
            Point? cover, firingSpot;

            public Row(Agent[] agents, string fields, string line, double scale, double flip)
            {
                this.agents = agents;
                words = new Queue<string>(line.Split(' '));
                this.fields = fields;
                this.scale = scale;
                this.flip = flip;
            }

            public override bool LineOfSight(Point start, Point end) => !HasLine(blocked, start, end);

            public override bool Shelters(Point place, Point threat) => HasLine(sheltered, place, threat);

            static bool HasLine(List<Point[]> lines, Point start, Point end) =>
                lines.Any(line => line[0].SquaredTo(start) == 0.0 && line[1].SquaredTo(end) == 0.0);

            public override Point? Spot(Point near, Point enemy, bool inSight) => inSight ? firingSpot : cover;

            public bool Agrees()
            {
                Intent intent = ReadBelief().Decide();
                if (intent.Play != Text() || intent.Role != Text() || intent.IsKept != Flag()) return false;
                return intent.IsKept || intent.Goal == (Goal)Whole()
                    && intent.Kind == Kind()
                    && IsNear(intent.Point, Maybe())
                    && intent.Wishes == (Wish)Whole()
                    && Math.Abs(intent.WishedRange - Length()) <= Tolerance * scale
                    && intent.Manners == (Manner)Whole()
                    && intent.Route == Text()
                    && Math.Abs(intent.KeptFor - Number()) <= Tolerance
                    && (intent.Target?.Id ?? -1) == Whole()
                    && Signals.All(signal => intent.Signals.Contains(signal) == Flag())
                    && IsNear(intent.RallyPoint, Maybe())
                    && intent.Bark == Text();
            }

            Belief ReadBelief()
            {
                var me = new Belief(agents[Whole()], this, scale, flip > 0.0);
                new Squad(agents).Join(me);
                foreach (string[] field in fields.Split(' ').Select(each => each.Split(':')))
                {
                    const BindingFlags anyCase = BindingFlags.Public | BindingFlags.Instance | BindingFlags.IgnoreCase;
                    typeof(Belief).GetField(field[0].Replace("_", ""), anyCase).SetValue(me, Read(field[1]));
                }
                foreach (string signal in Signals) me.SignalAges[signal] = Number();
                foreach (string weapon in me.Agent.Rules.Weapons) me.Rounds[weapon] = Whole();
                me.Enemies.AddRange(Several(ReadContact));
                me.Allies.AddRange(Several(ReadContact));
                me.Items.AddRange(Several(() => new Item { Kind = Kind(), Position = Place(), Distance = Length() }));
                blocked = Several(() => new[] { Place(), Place() });
                sheltered = Several(() => new[] { Place(), Place() });
                cover = Maybe();
                firingSpot = Maybe();
                ReadSquad(me, me.Squad);
                return me;
            }

            void ReadSquad(Belief me, Squad squad)
            {
                squad.Play = Whole();
                me.Role = Text();
                me.KeptUntil = Number();
                for (int place = 0; place < squad.Order.Length; place++) squad.Order[place] = Whole();
                foreach (Post post in squad.Posts)
                {
                    post.IsAlive = Flag();
                    post.FiredAge = Flag() ? 0.0 : Belief.Unknown;
                    post.Target = Whole();
                }
            }

            object Read(string kind)
            {
                switch (kind)
                {
                    case "flag": return Flag();
                    case "length": return Length();
                    case "point": return Place();
                    case "direction": return Direction();
                    case "maybe": return Maybe();
                    case "kind": return Kind();
                    default: return Number();
                }
            }

            Contact ReadContact()
            {
                int bot = Whole();
                return new Contact
                {
                    Id = bot, Bot = bot, Position = Place(), Facing = Direction(),
                    Health = Number(), Armour = Number(), Age = Number(), InView = Flag(), Weapon = Kind(),
                };
            }

            double Number()
            {
                double[] parts = Array.ConvertAll(
                    words.Dequeue().Split('p'), part => double.Parse(part, CultureInfo.InvariantCulture));
                return parts.Length == 1 ? parts[0] : parts[0] * Math.Pow(2.0, parts[1]);
            }

            string Text()
            {
                string hex = words.Dequeue();
                var bytes = Enumerable.Range(0, hex.Length / 2).Select(at =>
                    Convert.ToByte(hex.Substring(2 * at, 2), 16));
                return Encoding.UTF8.GetString(bytes.ToArray()).Substring(1);
            }

            bool Flag() => Whole() == 1;
            int Whole() => (int)Number();
            double Length() => Number() * scale;
            string Kind() => agents[0].Rules.Weapons.Concat(new[] { "health", "armour" }).ElementAtOrDefault(Whole())
                ?? "";
            Point Direction() => new Point(Number(), Number() * flip);
            Point Place() => new Point(Length(), Length() * flip);
            Point? Maybe() => Whole() == 1 ? Place() : (Point?)null;
            List<T> Several<T>(Func<T> read) => Enumerable.Range(0, Whole()).Select(_ => read()).ToList();

            bool IsNear(Point? one, Point? other) =>
                one == null || other == null
                    ? one.HasValue == other.HasValue : (one - other)?.Length <= Tolerance * scale;
        }
    }
}
