using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;

namespace Fireteam
{
    class Host : Level
    {
        int count;

        public override bool LineOfSight(Point start, Point end) => end.Y <= 120;

        public override Point RandomPoint() => new Point(1000 * ++count, 0);

        static string Text(Point? point) => point == null ? "-" : $"{point?.X:F0},{point?.Y:F0}";

        static void Main()
        {
            var me = new Belief(Tactics.Agents[0], new Host()) { Facing = new Point(1, 0), Weapon = "blaster" };
            me.Rounds["blaster"] = me.Rounds["shotgun"] = me.Rounds["railgun"] = 9;
            var mind = new Mind(me);
            Orders orders = null;
            Console.WriteLine(string.Concat(Encoding.UTF8.GetBytes(me.Agent.Name).Select(each => $"{each:x2}")));
            foreach (string[] words in File.ReadLines("story.txt").Select(line => line.Split(' ')))
            {
                double[] n = words.Skip(1).Select(word => double.Parse(word, CultureInfo.InvariantCulture)).ToArray();
                switch (words[0])
                {
                    case "body": me.Position = new Point(n[0], n[1]); me.Health = n[2]; break;
                    case "pass": mind.PassTime(n[0]); break;
                    case "forget": mind.Forget((int)n[0]); break;
                    case "hear": mind.Hear(orders.Intent); break;
                    case "enemy":
                        mind.NoticeEnemy(
                            new Contact { Id = (int)n[0], Position = new Point(n[1], n[2]), Age = n[3], InView = n[4] == 1 });
                        break;
                    case "item":
                        mind.NoticeItem(new Item { Id = (int)n[0], Kind = "health", Position = new Point(n[1], n[2]) }, n[3] == 1);
                        break;
                    default:
                        orders = mind.Think();
                        string goal = orders.Intent.Goal.ToString().ToLowerInvariant().Replace("moveto", "move_to");
                        string fire = orders.Fire ? "fire" : "hold";
                        Console.WriteLine($"{goal} {Text(orders.Destination)} {Text(orders.LookAt)} {fire} {orders.Weapon}");
                        break;
                }
            }
        }
    }
}
