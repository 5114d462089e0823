// Times a crew of guards against a stand-in player, in a fight where nobody falls: frames.exe GUARDS FRAMES
// It prints the milliseconds that the guards' crew took on each frame.

using System;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using Fireteam;

static class Frames
{
    const double Frame = 1.0 / 60.0;

    static void Main(string[] arguments)
    {
        var random = new Random(0);
        Crew guards = new Crew(Guards.Agents, random.NextDouble), rival = new Crew(Player.Agents, random.NextDouble);
        var spots = guards.Ground.Baked.Spots;
        var places = Enumerable.Range(0, int.Parse(arguments[0])).Select(_ => spots[random.Next(spots.Length)].Place);
        Body[] seenByRival = places.Select(place => Enlist(place, guards, rival)).ToArray();
        Body[] seenByGuards = { Enlist(Guards.Rules.Markers["main_gate"], rival, guards) };
        var times = new double[int.Parse(arguments[1])];
        for (int frame = 0; frame < times.Length; frame++)
        {
            var watch = Stopwatch.StartNew();
            guards.Update(Frame);
            times[frame] = watch.Elapsed.TotalMilliseconds;
            rival.Update(Frame);
            CarryOut(guards, rival, seenByRival);
            CarryOut(rival, guards, seenByGuards);
        }
        Console.WriteLine($"[{string.Join(",", times.Select(each => each.ToString(CultureInfo.InvariantCulture)))}]");
    }

    // Returns the body that stands for it in the other crew.
    static Body Enlist(Point place, Crew own, Crew other)
    {
        Func<Body> body = () => new Body { Position = place, Facing = new Point(0, 1), Health = own.Agents[0].FullHealth };
        Body twin = body();
        own.AddMember(body());
        other.AddEnemy(twin);
        return twin;
    }

    static void CarryOut(Crew own, Crew other, Body[] twins)
    {
        for (int place = 0; place < twins.Length; place++)
        {
            Body body = own.Members[place].Body, twin = twins[place];
            Controls controls = own.Members[place].Controls;
            twin.Velocity = body.Velocity = controls.Velocity;
            twin.Facing = body.Facing = controls.Facing;
            twin.Crouching = body.Crouching = controls.Crouch;
            twin.Position = body.Position += body.Velocity * Frame;
            foreach (Point shot in controls.Shots) other.Shot(twin, body.Position + shot * controls.AimDistance);
        }
    }
}
