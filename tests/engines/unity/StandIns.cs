// The parts of Unity's API that the exported scripts use, with the body kept in Box2D.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

public static class World
{
    const string Library = "./libworld.so";
    [DllImport(Library)] public static extern void world_begin(float lift, float slope, float wall);
    [DllImport(Library)] public static extern void world_add_wall(float normalDegrees);
    [DllImport(Library)] public static extern void world_step(float seconds, float gravityScale, bool upright);
    [DllImport(Library)] public static extern void player_place(out Vector2 place);
    [DllImport(Library)] public static extern void body_velocity(bool ofGround, out Vector2 velocity);
    [DllImport(Library)] public static extern float player_mass();
    [DllImport(Library)] public static extern int player_touches(float least, float most, bool outside);
    [DllImport(Library)] public static extern void player_push(float x, float y);

    public const int Left = 1, Right = 2, Jump = 4, Run = 8, Dash = 16;
    public static Rigidbody2D Body;
    public static int Keys, NewKeys;
    public static bool IsDown(int key) => (Keys & key) != 0;
    public static float Axis(int keys) => (IsDown(keys & Right) ? 1 : 0) - (IsDown(keys & Left) ? 1 : 0);
}

namespace UnityEngine
{
    public class RequireComponent : Attribute
    {
        public RequireComponent(Type type) { }
    }

    public class SerializeField : Attribute { }

    public class HeaderAttribute : Attribute
    {
        public HeaderAttribute(string header) { }
    }

    public class MonoBehaviour
    {
        public T GetComponent<T>() where T : class => World.Body as T;
    }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static Vector2 operator *(Vector2 a, float by) => new Vector2(a.x * by, a.y * by);
        public static Vector2 operator -(Vector2 a, Vector2 b) => new Vector2(a.x - b.x, a.y - b.y);
    }

    public struct ContactFilter2D
    {
        internal float least, most;
        public bool useOutsideNormalAngle;
        public void SetNormalAngle(float least, float most) { this.least = least; this.most = most; }
    }

    public struct ContactPoint2D
    {
        public Rigidbody2D rigidbody => new Rigidbody2D { isGround = true };
        public Vector2 point => new Vector2();
    }

    public enum ForceMode2D { Impulse }

    public class Rigidbody2D
    {
        internal bool isGround;
        public float gravityScale = 1;
        public bool freezeRotation;
        public float mass => World.player_mass();
        public Vector2 worldCenterOfMass { get { Vector2 place; World.player_place(out place); return place; } }
        public bool IsTouching(ContactFilter2D filter) => World.player_touches(filter.least, filter.most, filter.useOutsideNormalAngle) != 0;
        public int GetContacts(ContactFilter2D filter, ContactPoint2D[] contacts) => IsTouching(filter) ? 1 : 0;
        public void AddForce(Vector2 force, ForceMode2D mode) => World.player_push(force.x, force.y);

        public Vector2 GetPointVelocity(Vector2 point)
        {
            Vector2 velocity;
            World.body_velocity(isGround, out velocity);
            return velocity;
        }
    }

    // Each knows only the actions that a new project has.
#if ENABLE_INPUT_SYSTEM
    namespace InputSystem
    {
        public class InputAction
        {
            internal int key;
            public bool IsPressed() => World.IsDown(key);
            public bool WasPressedThisFrame() => (World.NewKeys & key) != 0;
            public T ReadValue<T>() where T : struct => (T)(object)new Vector2(World.Axis(key), 0);
        }

        public static class InputSystem
        {
            public static Dictionary<string, InputAction> actions = new Dictionary<string, InputAction>
            {
                ["Move"] = new InputAction { key = World.Left | World.Right },
                ["Jump"] = new InputAction { key = World.Jump },
                ["Sprint"] = new InputAction { key = World.Run },
                ["Crouch"] = new InputAction { key = World.Dash },
            };
        }
    }
#else
    public static class Input
    {
        static readonly Dictionary<string, int> keys = new Dictionary<string, int>
        {
            ["Horizontal"] = World.Left | World.Right,
            ["Jump"] = World.Jump,
            ["Fire3"] = World.Run,
            ["Fire2"] = World.Dash,
        };

        public static bool GetButton(string name) => World.IsDown(keys[name]);
        public static bool GetButtonDown(string name) => (World.NewKeys & keys[name]) != 0;
        public static float GetAxisRaw(string name) => World.Axis(keys[name]);
    }
#endif

    public static class Time
    {
        public static float fixedDeltaTime;
    }

    public static class Mathf
    {
        public const float Infinity = float.PositiveInfinity;
        public static float Sign(float x) => x < 0 ? -1 : 1;
        public static float Lerp(float a, float b, float t) => a + (b - a) * Min(Max(t, 0), 1);
        public static float MoveTowards(float from, float to, float most) =>
            Abs(to - from) <= most ? to : from + Sign(to - from) * most;
        public static float Abs(float x) => Math.Abs(x);
        public static float Max(float a, float b) => Math.Max(a, b);
        public static float Min(float a, float b) => Math.Min(a, b);
    }
}
