using System;
using System.Globalization;
using System.Text;

namespace Waymark
{
    /// <summary>An action as data, for <see cref="Save.Perform"/>. Hints and the ghost give these too.</summary>
    public sealed class GameAction
    {
        GameAction(string verb, string id, string json)
        {
            Verb = verb;
            Id = id;
            Json = json;
        }

        /// <summary>The action's "do", such as "take". Null for one made by <see cref="FromJson"/>.</summary>
        public string Verb { get; }
        /// <summary>The place, item, recipe or other thing acted on. Null where the verb is.</summary>
        public string Id { get; }
        public string Json { get; }

        /// <summary>Any action line. It is checked when it is performed.</summary>
        public static GameAction FromJson(string line) => new GameAction(null, null, line);

        public static GameAction Earn(string currency, Amount amount) => Transfer("earn", currency, amount);
        public static GameAction Spend(string currency, Amount amount) => Transfer("spend", currency, amount);
        public static GameAction Refund(string currency, Amount amount) => Transfer("refund", currency, amount);

        public static GameAction Note(string stat, Amount? amount = null) =>
            Move("note", "stat", stat, false, ",\"amount\":" + Quote((amount ?? 1).ToString()));

        public static GameAction Buy(string generator, long count, params Price[] cost) =>
            Move("buy", "generator", generator, false, Count(count) + ",\"cost\":" + Prices(cost));

        public static GameAction Sell(string generator, long count, params Price[] refund) =>
            Move("sell", "generator", generator, false, Count(count) + ",\"refund\":" + Prices(refund));

        public static GameAction Reset(string reset) => Move("reset", "reset", reset, false);

        /// <summary>The whole value, or the part at a JSON Pointer.</summary>
        public static GameAction SetJson(string key, string json, string path = "") =>
            Move("set", "key", key, false, ",\"path\":" + Quote(path) + ",\"value\":" + json);

        public static GameAction SetFlag(string flag, bool on = true) =>
            Move("flag", "flag", flag, false, on ? "" : ",\"value\":false");
        public static GameAction Learn(string knowledge) => Move("learn", "knowledge", knowledge, false);

        public static GameAction Go(string place, string via = null, bool force = false) =>
            Move("go", "place", place, force, via == null ? "" : ",\"via\":" + Quote(via));
        public static GameAction Take(string item, long count = 1, bool force = false) =>
            Move("take", "item", item, force, Count(count));
        public static GameAction Drop(string item, long count = 1, bool force = false) =>
            Move("drop", "item", item, force, Count(count));
        public static GameAction Install(string item, bool force = false) => Move("install", "item", item, force);
        public static GameAction Uninstall(string item, bool force = false) => Move("uninstall", "item", item, force);
        public static GameAction Begin(string recipe, bool force = false) => Move("begin", "recipe", recipe, force);
        public static GameAction Cancel(string recipe) => Move("cancel", "recipe", recipe, false);
        public static GameAction Use(string recipe, bool force = false) => Move("use", "recipe", recipe, force);

        public static GameAction Use(string recipe, long count, bool force = false) =>
            Move("use", "recipe", recipe, force, Count(count));

        public override string ToString() => Json;

        /// <summary>In the library's action lines, the thing acted on follows the verb.</summary>
        internal static GameAction Of(Data line)
        {
            var members = line.List(member => member);
            int verb = 0;
            while (members[verb].Key != "do") ++verb;
            string id = verb + 1 < members.Count ? members[verb + 1].Text : null;
            return new GameAction(members[verb].Text, id, line.Json());
        }

        static GameAction Move(string verb, string kind, string id, bool force, string more = "")
        {
            string forced = force ? ",\"force\":true" : "";
            return new GameAction(verb, id, "{\"do\":" + $"\"{verb}\",\"{kind}\":{Quote(id)}{more}{forced}" + "}");
        }

        static GameAction Transfer(string verb, string currency, Amount amount) =>
            Move(verb, "currency", currency, false, ",\"amount\":" + Quote(amount.ToString()));

        static string Prices(Price[] prices) => "{" + string.Join(
            ",", Array.ConvertAll(prices, price => Quote(price.Currency) + ":" + Quote(price.Amount.ToString()))) + "}";

        static string Count(long count) => ",\"count\":" + count.ToString(CultureInfo.InvariantCulture);

        static string Quote(string id)
        {
            if (id == null) throw new ArgumentNullException(nameof(id));
            var quoted = new StringBuilder("\"");
            foreach (char letter in id)
            {
                if (letter >= ' ' && letter != '"' && letter != '\\') quoted.Append(letter);
                else quoted.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
            }
            return quoted.Append('"').ToString();
        }
    }
}
