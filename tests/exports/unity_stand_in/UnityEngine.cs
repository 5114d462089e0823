// A stand-in for the few parts of Unity that the component uses. It shows that the component compiles and
// translates soundly, and nothing about Unity itself.

using System;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;

        public static implicit operator Vector2(Vector3 a) => new Vector2 { x = a.x, y = a.y };
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }

        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float by) => new Vector3(a.x * by, a.y * by, a.z * by);
    }

    public struct LayerMask
    {
        public int value { get; set; }

        public static implicit operator int(LayerMask mask) => mask.value;
    }

    public struct RaycastHit2D
    {
        public static implicit operator bool(RaycastHit2D hit) => true;
    }

    public enum QueryTriggerInteraction { Ignore }

    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public class GameObject { public bool activeInHierarchy = true; }
    public class MonoBehaviour { public Transform transform = new Transform(); }
    public static class Time { public static float fixedDeltaTime => 0.02f; }

    // Unity has these too, so the runtime must not mistake them for its own.
    public class Random { }
    public class Grid { }
    public class Terrain { }
    public class Object { }

    public class Transform
    {
        public readonly GameObject gameObject = new GameObject();

        public Vector3 position { get; set; }
        public Vector3 forward { get; set; }
        public Vector3 right { get; set; }

        public T GetComponent<T>() => default(T);
    }

    // Here every line is blocked.
    public static class Physics
    {
        public static bool Linecast(Vector3 start, Vector3 end, int layerMask, QueryTriggerInteraction triggers) => true;
    }

    public static class Physics2D
    {
        public static RaycastHit2D Linecast(Vector2 start, Vector2 end, int layerMask) => new RaycastHit2D();
    }

    namespace Scripting
    {
        public class PreserveAttribute : Attribute { }
    }
}
