-- Plays the project in try/ without a window. It logs some jumps, both by the project's key and by the
-- manual's lines, then runs, drags the first slider to its end, and resets it.
return function()
    local held, mouseDown, figure = {}, false, nil
    local function nothing() end
    love.keyboard = { isDown = function(key) return held[key] end }
    love.mouse = { isDown = function() return mouseDown end, getX = function() return 1150 end }
    love.window = { setMode = nothing, setTitle = nothing }
    local red
    love.graphics = setmetatable({
        setColor = function(value) red = value end,
        rectangle = function(_, x, y) if red == 1 and x > 0 then figure = { x = x, y = y } end end,
    }, { __index = function() return nothing end })
    local logPosition = assert(loadstring(love.filesystem.read("logger.lua") .. "return logPosition"))()
    package.path = "try/?.lua"
    dofile("try/main.lua")
    love.load()
    love.draw()

    local function step()
        love.update(1 / 60 + 1e-9)
        love.draw()
        logPosition(1 / 60, figure.x, figure.y)
    end
    local function jump(heldSteps)
        local start, top = figure.y, figure.y
        for count = 1, 80 do
            held.space = count > 10 and count <= 10 + heldSteps
            step()
            top = math.min(top, figure.y)
        end
        return start - top
    end

    love.keypressed("l")
    for _, heldSteps in ipairs({ 60, 60, 6, 60, 10 }) do jump(heldSteps) end
    love.keypressed("l")
    logPosition = nothing

    held.right = true
    for _ = 1, 30 do step() end
    local before = figure.x
    step()
    print("speed " .. (figure.x - before) * 60)
    held.right, mouseDown = false, true
    love.mousepressed(1000, 24)
    print("tuned " .. jump(60))
    mouseDown = false
    love.keypressed("r")
    print("reset " .. jump(60))
end
