// A squad at work in a Unity scene. This file only translates between Unity and the crew, which does the rest.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;
    using global::UnityEngine;

    /// <summary>On a member or an enemy. Without one, a body never falls, and a member's transform is moved.</summary>
    public interface IFireteamBody
    {
        float Health { get; }
        bool Crouching { get; }

        /// <summary>Only a member is asked to.</summary>
        void Move(Vector3 velocity, Vector3 facing, bool crouch);
    }

    /// <summary>Put it at the level's top left corner, on the floor: the least x, and the most z, or in 2D y.</summary>
    public sealed class FireteamSquad : MonoBehaviour
    {
        [Tooltip("The name that the squad was exported under.")]
        public string Tactics = "tactics";
        public List<Transform> Members = new List<Transform>(), Enemies = new List<Transform>();
        public bool Is2D;
        [Tooltip("Unity's units in one length of the scenario.")]
        public float Scale = 1f;
        [Tooltip("The layers that block sight, without characters. With none, the exported level's walls do.")]
        public LayerMask Walls;
        public float EyeHeight = 1.5f;

        readonly Dictionary<Transform, Puppet> puppets = new Dictionary<Transform, Puppet>();

        /// <summary>The shooter and a level direction, once for each bullet or pellet.</summary>
        public event Action<Transform, Vector3, Gun> Fired;

        /// <summary>The thrower, and where the grenade lands.</summary>
        public event Action<Transform, Vector3, Gun> Threw;

        public event Action<Transform, Gun> BeganReloading;
        public event Action<Transform, string> Barked, AwarenessChanged;

        /// <summary>Null until Start.</summary>
        public Crew Crew { get; private set; }

        /// <summary>Set it before Start to replace a part, such as routes by a NavMesh.</summary>
        public Parts Parts { get; set; }

        public void Swap(string name) => Crew.Swap(AgentsOf(Tactics = name));
        public void AddMember(Transform member) => Crew.AddMember(PuppetOf(member, Crew.Agents[0].FullHealth));
        public void AddEnemy(Transform enemy) => Crew.AddEnemy(PuppetOf(enemy, Crew.Rules.EnemyHealth));
        public void Grenade(Transform thrower, Vector3 landsAt, float fuse) =>
            Crew.Grenade(Known(thrower), ToLevel(landsAt), fuse);
        public void Noise(Vector3 place, float reach) => Crew.Noise(ToLevel(place), reach / Scale);

        public void Shot(Transform shooter, Vector3 end)
        {
            if (Known(shooter) != null) Crew.Shot(Known(shooter), ToLevel(end));
        }

        public void Hit(Transform shooter, Transform victim, float damage)
        {
            if (Known(victim) != null) Crew.Hit(Known(shooter), Known(victim), damage);
        }

        public Point ToLevel(Vector3 place) => Flat(place - transform.position) * (1.0 / Scale);
        public Vector3 ToScene(Point place) => transform.position + InScene(place * Scale);

        void Start()
        {
            Crew = new Crew(AgentsOf(Tactics), null, Parts ?? new SceneParts { Squad = this });
            foreach (Transform member in Members) AddMember(member);
            foreach (Transform enemy in Enemies) AddEnemy(enemy);
        }

        void FixedUpdate()
        {
            foreach (KeyValuePair<Transform, Puppet> each in puppets) Read(each.Value);
            Crew.Update(Time.fixedDeltaTime);
            foreach (Member member in Crew.Members)
            {
                if (member.Orders != null) CarryOut(member, (Puppet)member.Body);
            }
        }

        static Agent[] AgentsOf(string name)
        {
            Type squad = Type.GetType($"{typeof(FireteamSquad).Namespace}.{name.Replace("_", "")}", false, true);
            return (Agent[])squad?.GetField("Agents")?.GetValue(null)
                ?? throw new ArgumentException($"No squad was exported as {name}.");
        }

        Point Flat(Vector3 vector) => new Point(vector.x, -(Is2D ? vector.y : vector.z));
        Vector3 InScene(Point flat) =>
            Is2D ? new Vector3((float)flat.X, (float)-flat.Y, 0f) : new Vector3((float)flat.X, 0f, (float)-flat.Y);
        Puppet Known(Transform body) => body is object && puppets.TryGetValue(body, out Puppet puppet) ? puppet : null;

        Puppet PuppetOf(Transform body, double health) => puppets[body] = new Puppet
        {
            Transform = body, Own = body.GetComponent<IFireteamBody>(), Position = ToLevel(body.position),
                Health = health,
        };

        void Read(Puppet puppet)
        {
            if (puppet.Transform == null || !puppet.Transform.gameObject.activeInHierarchy)
            {
                puppet.Health = 0.0;
                return;
            }
            Point place = ToLevel(puppet.Transform.position);
            puppet.Velocity = ((place - puppet.Position) * (1.0 / Time.fixedDeltaTime)).Limited(2.0 * puppet.Speed);
            puppet.Position = place;
            puppet.Facing = Flat(Is2D ? puppet.Transform.right : puppet.Transform.forward).Unit;
            puppet.Health = puppet.Own?.Health ?? puppet.Health;
            puppet.Crouching = puppet.Own?.Crouching ?? false;
        }

        void CarryOut(Member member, Puppet puppet)
        {
            Controls controls = member.Controls;
            Transform body = puppet.Transform;
            Gun gun = Crew.Rules.Guns[controls.Weapon];
            foreach (Point shot in controls.Shots) Fired?.Invoke(body, InScene(shot), gun);
            if (controls.ThrowAt != null)
            {
                Threw?.Invoke(body, ToScene(controls.ThrowAt.Value), Crew.Rules.Guns[Crew.Rules.Grenade]);
            }
            if (controls.BeginsReload) BeganReloading?.Invoke(body, gun);
            if (member.HasThought && member.Orders.Bark != "") Barked?.Invoke(body, member.Orders.Bark);
            if (member.Belief.Awareness() != puppet.Awareness)
            {
                puppet.Awareness = member.Belief.Awareness();
                AwarenessChanged?.Invoke(body, puppet.Awareness);
            }
            Move(puppet, InScene(controls.Velocity * Scale), InScene(controls.Facing), controls.Crouch);
        }

        void Move(Puppet puppet, Vector3 velocity, Vector3 facing, bool crouch)
        {
            if (puppet.Own != null)
            {
                puppet.Own.Move(velocity, facing, crouch);
                return;
            }
            puppet.Transform.position += velocity * Time.fixedDeltaTime;
            if (Is2D) puppet.Transform.right = facing;
            else puppet.Transform.forward = facing;
        }

        bool IsBlocked(Point start, Point end)
        {
            if (Is2D) return Physics2D.Linecast(ToScene(start), ToScene(end), Walls);
            Vector3 up = Vector3.up * EyeHeight;
            return Physics.Linecast(ToScene(start) + up, ToScene(end) + up, Walls, QueryTriggerInteraction.Ignore);
        }

        sealed class Puppet : Body
        {
            public Transform Transform;
            public IFireteamBody Own;
            public string Awareness = "calm";
        }

        sealed class SceneParts : Parts
        {
            public FireteamSquad Squad;

            public override Ground Ground(BakedLevel level, Func<double> draw) =>
                Squad.Walls.value == 0 ? base.Ground(level, draw) : new SceneGround(level, draw) { Squad = Squad };
        }

        sealed class SceneGround : Ground
        {
            public FireteamSquad Squad;

            public SceneGround(BakedLevel level, Func<double> draw) : base(level, draw) { }

            public override bool LineOfSight(Point start, Point end) => !Squad.IsBlocked(start, end);
        }
    }
}
