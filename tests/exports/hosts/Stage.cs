using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Fireteam
{
    class Actor : Body
    {
        public int Shots, Reloads, Throws, Barks;
    }

    static class Stage
    {
        const double Frame = 1.0 / 60.0;
        static Crew crew;
        static List<Actor> bodies;
        static long allocated;

        static void Main()
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            foreach (string[] words in File.ReadLines("story.txt").Select(line => line.Split(' ')))
            {
                Obey(words[0], words.Skip(1).Select(double.Parse).ToArray());
            }
        }

        static void Obey(string verb, double[] n)
        {
            Func<int, Actor> Of = at => bodies[(int)n[at]];
            Func<int, Point> At = at => new Point(n[at], n[at + 1]);
            switch (verb)
            {
                case "new":
                    crew = new Crew(Tactics.Agents, n[0] < 0 ? (Func<double>)new Random(0).NextDouble : () => n[0]);
                    bodies = new List<Actor>();
                    break;
                case "member": bodies.Add(new Actor()); crew.AddMember(bodies.Last()); break;
                case "enemy": bodies.Add(new Actor()); crew.AddEnemy(bodies.Last()); break;
                case "body":
                    Of(0).Position = At(1);
                    Of(0).Velocity = At(3);
                    Of(0).Facing = At(5);
                    Of(0).Health = n[7];
                    Of(0).Crouching = n[8] == 1;
                    break;
                case "health": Of(0).Health = n[1]; break;
                case "run":
                case "stay":
                    for (int frame = 0; frame < Math.Round(n[0] / Frame); frame++) Update(verb == "run");
                    break;
                case "shot": crew.Shot(Of(0), At(1)); break;
                case "hit": crew.Hit(Of(0), Of(1), n[2]); break;
                case "grenade": crew.Grenade(Of(0), At(1), n[3]); break;
                case "noise": crew.Noise(At(0), n[2]); break;
                case "pickup": crew.Pickups.Add(new Pickup { Kind = "health", Position = At(0) }); break;
                case "swap": crew.Swap(Other.Agents); break;
                case "allocated": Console.WriteLine(allocated); allocated = 0; break;
                default: Console.WriteLine(string.Join("|", crew.Members.Select(Show))); break;
            }
        }

        static void Update(bool moves)
        {
            bool isSpawning = crew.Time == 0.0;
            long before = GC.GetAllocatedBytesForCurrentThread();
            crew.Update(Frame);
            if (!isSpawning) allocated += GC.GetAllocatedBytesForCurrentThread() - before;
            foreach (Member member in crew.Members)
            {
                var body = (Actor)member.Body;
                Controls controls = member.Controls;
                body.Shots += controls.Shots.Count;
                body.Reloads += Bit(controls.BeginsReload);
                body.Throws += Bit(controls.ThrowAt != null);
                body.Barks += Bit(member.HasThought && member.Orders.Bark != "");
                if (!moves) continue;
                body.Velocity = controls.Velocity;
                body.Facing = controls.Facing;
                body.Crouching = controls.Crouch;
                body.Position += body.Velocity * Frame;
            }
        }

        static int Bit(bool holds) => holds ? 1 : 0;
        static string Text(Point? point) => point == null ? "nan nan" : $"{point?.X} {point?.Y}";

        static string Show(Member member)
        {
            var body = (Actor)member.Body;
            Orders orders = member.Orders;
            Belief me = member.Belief;
            Contact target = orders.Intent.Target;
            string goal = string.Concat(orders.Intent.Goal.ToString().Select(each => char.IsUpper(each) ? "_" + each : "" + each));
            return string.Join(
                " ", body.Id - 1, me.Awareness(), goal.Substring(1).ToLowerInvariant(), me.Role == "" ? "-" : me.Role,
                Text(body.Position), Text(body.Facing), Text(target?.Position), Text(orders.Destination),
                Text(orders.Station?.Place), target?.Health ?? 0.0, Bit(target?.InView == true), Bit(orders.Crouch),
                Bit(me.Suppressed), body.Shots, body.Reloads, body.Throws, body.Barks);
        }
    }
}
