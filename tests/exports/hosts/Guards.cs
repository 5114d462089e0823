// The host of test_drills.py. Its own lengths are twice the story's, and its y points up.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Fireteam
{
    class Guards : Level
    {
        int count;
        string asked = "";
        Squad squad;

        public override bool LineOfSight(Point start, Point end) => (start.Y < -100) == (end.Y < -100);

        public override bool Shelters(Point place, Point threat) => place.X == 20;

        public override Point SearchPoint(Point start, Point clue) => At(100 * ++count, 0);

        public override Station? BestSpot(SpotQuery query)
        {
            var places = new[] { query.Near, query.Threat, query.Front, query.Current?.Place }.Concat(query.Taken);
            asked = $"ask {Tenths(query.WishedRange)} {string.Join(" ", places.Select(Text))}";
            if (query.Near.X > 100) return null;
            return query.Wishes.HasFlag(Wish.Range) ? new Station(At(20, 51), At(20, 49)) : new Station(At(10, 0), At(10, 0));
        }

        static Point At(double x, double y) => new Point(2 * x, -2 * y);

        static int Tenths(double length) => (int)Math.Round(length * 5);

        static string Text(Point place) => place == null ? "-" : $"{Tenths(place.X)},{Tenths(-place.Y)}";

        Mind Spawn(int place)
        {
            var me = new Belief(Tactics.Agents[place], this, 2, false)
            {
                Facing = new Point(1, 0), Weapon = "rifle", Zone = At(18, 4), ZoneRadius = 6,
            };
            me.Rounds["rifle"] = me.Rounds["shotgun"] = 9;
            me.Rounds["grenade"] = 1;
            squad.Join(me);
            return new Mind(me);
        }

        string Describe(Orders orders)
        {
            string[] words =
            {
                orders.Intent.Role, Text(orders.Destination), Text(orders.LookAt),
                orders.Fire ? "fire" : "", orders.Crouch ? "crouch" : "", orders.Reload ? "reload" : "",
                orders.Unseen ? "unseen" : "", orders.Pace < 1 ? "walk" : "", orders.Weapon.Replace("rifle", ""),
                orders.Bark, orders.ThrowAt == null ? "" : $"throw {Text(orders.ThrowAt)}", asked,
            };
            asked = "";
            return string.Join(" ", words.Where(word => word != ""));
        }

        static void Main()
        {
            Guards level = null;
            List<Mind> minds = null;
            Mind mind = null;
            foreach (string[] words in File.ReadLines("story.txt").Select(line => line.Split(' ')))
            {
                double[] n = words.Skip(1).Select(word => double.Parse(word, CultureInfo.InvariantCulture)).ToArray();
                switch (words[0])
                {
                    case "new":
                        level = new Guards { squad = new Squad(Tactics.Agents, () => n[0]) };
                        minds = Enumerable.Range(0, 4).Select(level.Spawn).ToList();
                        mind = minds[0];
                        break;
                    case "as": mind = minds[(int)n[0]]; break;
                    case "rise": mind = minds[(int)n[0]] = level.Spawn((int)n[0]); break;
                    case "fall": level.squad.Leave(minds[(int)n[0]].Belief); break;
                    case "at": mind.Belief.Position = At(n[0], n[1]); break;
                    case "door": mind.Belief.Markers["door"] = At(n[0], n[1]); break;
                    case "pass": minds.ForEach(each => each.PassTime(n[0])); break;
                    case "enemy":
                        mind.NoticeEnemy(
                            new Contact { Id = (int)n[0], Position = At(n[1], n[2]), Health = n[0], InView = n[3] == 1 });
                        break;
                    case "suspect": mind.Suspect(At(n[0], n[1])); break;
                    case "grenade": mind.NoticeGrenade(At(n[0], n[1]), n[2]); break;
                    case "think": Console.WriteLine(level.Describe(mind.Think())); break;
                    default:
                        const BindingFlags anyCase = BindingFlags.Public | BindingFlags.Instance | BindingFlags.IgnoreCase;
                        FieldInfo field = typeof(Belief).GetField(words[0].Replace("_", ""), anyCase);
                        field.SetValue(mind.Belief, Convert.ChangeType(n[0], field.FieldType));
                        break;
                }
            }
        }
    }
}
