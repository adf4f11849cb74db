using System;
using System.Globalization;
using System.Text;

namespace Waymark
{
    /// <summary>An action as data, for <see cref="Save.Perform(GameAction)"/>. Hints and the ghost give these too.</summary>
    public sealed partial class GameAction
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

        public static GameAction Buy(string generator, long count, params Price[] cost) =>
            Line("buy", "generator", generator, false, CountMember(count) + ",\"cost\":" + Prices(cost));

        public static GameAction Sell(string generator, long count, params Price[] refund) =>
            Line("sell", "generator", generator, false, CountMember(count) + ",\"refund\":" + Prices(refund));

        /// <summary>The whole value, or the part at a JSON Pointer.</summary>
        public static GameAction SetJson(string key, string json, string path = "") =>
            Line("set", "key", key, false, ",\"path\":" + Quote(path) + ",\"value\":" + json);

        public static GameAction SetFlag(string flag, bool on = true) =>
            Line("flag", "flag", flag, false, on ? "" : ",\"value\":false");

        public static GameAction Go(string place, string via = null, bool force = false) =>
            Line("go", "place", place, force, via == null ? "" : ",\"via\":" + Quote(via));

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

        static GameAction Line(string verb, string key, string id, bool force, string more = "")
        {
            string subject = key.Length == 0 ? "" : $",\"{key}\":{Quote(id)}";
            string forced = force ? ",\"force\":true" : "";
            return new GameAction(verb, key.Length == 0 ? null : id, "{\"do\":" + $"\"{verb}\"{subject}{more}{forced}" + "}");
        }

        static string AmountMember(string key, Amount amount) => ",\"" + key + "\":" + Quote(amount.ToString());

        static string Prices(Price[] prices) => "{" + string.Join(
            ",", Array.ConvertAll(prices, price => Quote(price.Currency) + ":" + Quote(price.Amount.ToString()))) + "}";

        static string CountMember(long count) => ",\"count\":" + count.ToString(CultureInfo.InvariantCulture);

        internal static string Quote(string id)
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
