-- Plays the project in try/ without a window: right is held, and so is jump from time to time.
return function()
    local steps, figure = 0, nil
    local function nothing() end
    love.keyboard = { isDown = function(key) return key == "right" or (key == "space" and steps % 60 < 40) end }
    love.window = { setMode = nothing, setTitle = nothing }
    love.graphics = setmetatable({
        getWidth = function() return 960 end,
        rectangle = function(_, x) figure = x end,
    }, { __index = function() return nothing end })
    package.path = "try/?.lua"
    dofile("try/main.lua")
    love.load()
    love.draw()
    local start = figure
    while steps < 80 do
        love.update(1 / 60 + 1e-9)
        steps = steps + 1
    end
    love.draw()
    print("went " .. figure - start)
end
