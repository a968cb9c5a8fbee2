// Runs what the argument names in Unity's order: Awake once, then Update and FixedUpdate before
// each step of the world.
using System;
using System.Globalization;
using System.IO;
using System.Reflection;
using UnityEngine;

static class Driver
{
    const int SettlingSteps = 30;
    const float FarWall = 1000, TilePx = 16;

    static object script;
    static Vector2 start;

    static Vector2 Moved => World.Body.worldCenterOfMass - start;

    static void Call(string method) =>
        script.GetType().GetMethod(method, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(script, null);

    static void Step(int keys)
    {
        World.NewKeys = keys & ~World.Keys;
        World.Keys = keys;
        Call("Update");
        Call("FixedUpdate");
        World.world_step(Time.fixedDeltaTime, World.Body.gravityScale, World.Body.freezeRotation);
    }

    static void Begin(string type, float rate, float lift, float slope, float wall)
    {
        Time.fixedDeltaTime = 1 / rate;
        World.world_begin(lift, slope, wall);
        World.Body = new Rigidbody2D();
        script = Activator.CreateInstance(Type.GetType(type));
        Call("Awake");
        for (int i = 0; i < SettlingSteps; i++) Step(0);
        start = World.Body.worldCenterOfMass;
    }

    static void Plan(string[] words)
    {
        Begin($"Script{words[0]}.Jump", float.Parse(words[1]), float.Parse(words[2]), 0, FarWall);
        Console.Write("heights");
        foreach (char button in words[3])
        {
            Step(button == '1' ? World.Jump : 0);
            Console.Write($" {Moved.y}");
        }
        Console.WriteLine();
    }

    // Box2D is made for bodies of about a unit, so here a unit is a tile.
    static void Course(string[] words)
    {
        Begin($"Script{words[0]}.Character", 60, 0, 0, float.Parse(words[1]) / TilePx);
        Console.Write("places");
        foreach (char letter in words[2])
        {
            Step(letter - 'A');
            Console.Write($" {Moved.x * TilePx} {Moved.y * TilePx}");
        }
        Console.WriteLine();
    }

    // The height of a jump from a body that follows the slope.
    static float JumpFromSlope(float slope)
    {
        Begin("Script0.Jump", 60, 0, slope, FarWall);
        Vector2 change = new Vector2(6, 6 * slope) - World.Body.GetPointVelocity(start);
        World.Body.AddForce(change * World.Body.mass, ForceMode2D.Impulse);
        float top = 0;
        do
        {
            top = Moved.y;
            Step(World.Jump);
        } while (Moved.y > top);
        return top * TilePx;
    }

    // The sideways speed, in pixels a step, after jumping at a wall and pressing jump again.
    static float KickFromWall(string type, float normalDegrees)
    {
        int toWall = Math.Cos(normalDegrees * Math.PI / 180) > 0 ? World.Left : World.Right;
        Begin(type, 60, 0, 0, FarWall);
        World.world_add_wall(normalDegrees);
        for (int i = 0; i < 14; i++) Step(toWall | World.Jump);
        Step(toWall);
        Step(toWall | World.Jump);
        float speed = World.Body.GetPointVelocity(start).x * TilePx / 60;
        return toWall == World.Left ? speed : -speed;
    }

    // The last script has the special moves.
    static void Walls()
    {
        string type = $"Script{File.ReadAllLines("course.txt").Length - 1}.Character";
        Console.Write("kicks");
        foreach (float degrees in new[] { -1, 0, 1, 179, 180, 181 })
            Console.Write($" {KickFromWall(type, degrees)}");
        Console.WriteLine();
    }

    static void Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        if (arguments[0] == "slopes")
            Console.WriteLine($"slopes {JumpFromSlope(-0.5f)} {JumpFromSlope(0)} {JumpFromSlope(0.5f)}");
        else if (arguments[0] == "walls")
            Walls();
        else if (arguments[0] == "course")
            foreach (string line in File.ReadLines("course.txt")) Course(line.Split(' '));
        else
            foreach (string line in File.ReadLines("plan.txt")) Plan(line.Split(' '));
    }
}
