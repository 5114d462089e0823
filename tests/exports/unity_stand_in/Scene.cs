// Plays a guard against a still enemy for six seconds: scene.exe 2d|3d WALL_LAYERS
// It prints where the guard ends, its shots, and the mean of their directions, all along the scene's ground.

using System;
using System.Reflection;
using Fireteam;
using UnityEngine;

static class Scene
{
    static void Main(string[] arguments)
    {
        bool is2D = arguments[0] == "2d";
        Func<float, float, Vector3> at = (x, away) => is2D ? new Vector3(x, away, 0) : new Vector3(x, 0, away);
        var squad = new FireteamSquad { Tactics = "hard_guards", Is2D = is2D, Scale = 2 };
        var guard = new Transform { position = at(136, 38), forward = at(0, 1), right = at(0, 1) };
        squad.Walls.value = int.Parse(arguments[1]);
        squad.transform.position = at(100, 50);
        squad.Members.Add(guard);
        squad.Enemies.Add(new Transform { position = at(136, 46), forward = at(1, 0), right = at(1, 0) });
        int shots = 0;
        var aim = new Vector3();
        squad.Fired += (shooter, direction, gun) => { shots++; aim += direction; };
        Call(squad, "Start");
        for (int step = 0; step < 300; step++) Call(squad, "FixedUpdate");
        aim *= 1f / Math.Max(shots, 1);
        Vector3 end = guard.position;
        Console.WriteLine(FormattableString.Invariant($"{end.x} {end.y + end.z} {shots} {aim.x} {aim.y + aim.z}"));
    }

    static void Call(object component, string message) =>
        component.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(component, null);
}
