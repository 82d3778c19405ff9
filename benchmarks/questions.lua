-- For wrk: every request is another everyday question, as a browser would ask it.
-- Three rows, with copies, needs, deck size, turn and seat all taken from a counter.
local count = tonumber(os.getenv("FIRST_QUESTION") or "0")

function request()
  count = count + 1
  local n = count
  local function take(choices)
    local digit = n % choices
    n = math.floor(n / choices)
    return digit
  end
  local path = string.format(
    "/?row=%d:%d:Mountain&row=%d:1:Lightning+Bolt&row=%d:1:Goblin+Guide&upto=%d&unit=turn&seat=%s&deck_size=%d&v=2",
    16 + take(10), 1 + take(3), 1 + take(8), 1 + take(8), 1 + take(5), take(2) == 0 and "play" or "draw", 60 + take(40))
  return wrk.format("GET", path, { Accept = "text/html", ["Accept-Encoding"] = "gzip, deflate, br, zstd" })
end

function done(summary)
  local errors = summary.errors
  print(string.format("RESULT %d %d %d", summary.requests, summary.duration,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
