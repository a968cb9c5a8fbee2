-- Gives each script another height, time and tile, and prints the tiles and seconds of its rise.
return function()
    local heights, times = {}, {}
    while love.filesystem.getInfo("jump" .. #heights .. ".lua") do
        local jump = require("jump" .. #heights).new()
        jump.jumpHeight, jump.timeToApex, jump.tileSize = 6, 0.5, 40
        local vy = jump:step(0, true, true)
        local height, time = 0, 0
        while vy < -0.01 do
            height, time = height - vy * jump.STEP, time + jump.STEP
            vy = jump:step(vy, true, false)
        end
        table.insert(heights, height / 40)
        table.insert(times, time)
    end
    print("tiles " .. table.concat(heights, " "))
    print("seconds " .. table.concat(times, " "))
end
