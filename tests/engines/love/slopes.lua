-- Prints the height of a jump from a body that follows a slope: down, level and up.
local SPEED = 100

return function()
    local Jump, physics = require("jump0"), love.physics
    io.write("slopes")
    for _, rise in ipairs({ -0.5, 0, 0.5 }) do
        local world, jump = physics.newWorld(0, 300), Jump.new()
        physics.newFixture(physics.newBody(world), physics.newEdgeShape(-500, 500 * rise, 500, -500 * rise))
        local body = physics.newBody(world, 0, -10 * math.sqrt(1 + rise ^ 2), "dynamic")
        physics.newFixture(body, physics.newCircleShape(10), 7)
        body:setFixedRotation(true)
        local start, top
        for step = -10, 60 do
            if step <= 0 then
                body:setLinearVelocity(SPEED, -SPEED * rise)
                start, top = body:getY(), body:getY()
            end
            local contact = body:getContacts()[1]
            jump:stepBody(body, step >= 0, contact ~= nil and contact:isTouching())
            world:update(Jump.STEP)
            top = math.min(top, body:getY())
            if step > 0 and select(2, body:getLinearVelocity()) > 0 then break end
        end
        io.write(" ", start - top)
    end
    io.write("\n")
end
