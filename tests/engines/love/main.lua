-- Runs the plan in the way that the argument names. Each way returns a function that takes one step
-- and gives the height. Any other argument names a module to run.
local ways = {}

function ways.plan(script, lift)
    local Jump = require(script)
    local jump, y, vy, floor = Jump.new(), 0, 0, 0
    return function(down)
        vy = jump:step(vy, down, y >= floor, -lift)
        y, floor = y + vy * Jump.STEP, floor - lift * Jump.STEP
        if y >= floor then y, vy = floor, 0 end
        return -y
    end
end

-- `push(body, down, onGround)` comes before each step of the world.
local function inBox2D(step, gravity, lift, push)
    local physics = love.physics
    local world = physics.newWorld(0, gravity)
    local floor = physics.newBody(world, 0, 50, "kinematic")
    physics.newFixture(floor, physics.newRectangleShape(1000, 100))
    floor:setLinearVelocity(0, -lift)
    local body = physics.newBody(world, 0, -15.3, "dynamic")
    physics.newFixture(body, physics.newRectangleShape(20, 30), 7)
    body:setFixedRotation(true)

    local function advance(down)
        local contact = body:getContacts()[1]
        push(body, down, contact ~= nil and contact:isTouching())
        world:update(step)
    end
    for _ = 1, 30 do advance(false) end
    local start = body:getY()
    return function(down)
        advance(down)
        return start - body:getY()
    end
end

function ways.byImpulses(script, lift)
    local Jump = require(script)
    local jump = Jump.new()
    return inBox2D(Jump.STEP, 300, lift, function(...) jump:stepBody(...) end)
end

function ways.byOneImpulse(script, lift)
    local Jump = require(script)
    assert(love.filesystem.read(script .. ".lua"):find("mass * -(jumpSpeed + gravity * STEP)", 1, true))
    local gravity = Jump.new():step(0, false, false) / Jump.STEP
    local speed = Jump.new():step(0, true, true) - gravity * Jump.STEP
    local jumped = false
    return inBox2D(Jump.STEP, gravity, lift, function(body, down)
        if down and not jumped then body:applyLinearImpulse(0, body:getMass() * speed) end
        jumped = down
    end)
end

function love.errorhandler(message)
    io.stderr:write(message, "\n")
    os.exit(1)
end

function love.run()
    if not ways[arg[2]] then
        require(arg[2])()
        return function() return 0 end
    end
    for line in io.lines("plan.txt") do
        local script, lift, buttons = line:match("(%d+) %S+ (%S+) (%d+)")
        local step = ways[arg[2]]("jump" .. script, tonumber(lift))
        io.write("heights")
        for button in buttons:gmatch(".") do io.write(" ", step(button == "1")) end
        io.write("\n")
    end
    return function() return 0 end
end
