namespace Waymark
{
    public struct CurrencyChange
    {
        public string Id { get; internal set; }
        public Currency Now { get; internal set; }
        public Amount BalanceBefore { get; internal set; }
        public Origin Origin { get; internal set; }
    }

    public struct GeneratorChange
    {
        public string Id { get; internal set; }
        public Generator Now { get; internal set; }
        public Origin Origin { get; internal set; }
    }

    public struct StatChange
    {
        public string Id { get; internal set; }
        public Amount? Now { get; internal set; }
        public Amount? Before { get; internal set; }
        public Origin Origin { get; internal set; }
    }

    /// <summary>Of a flag, a piece of knowledge, a goal or a chapter.</summary>
    public struct ToggleChange
    {
        public string Id { get; internal set; }
        /// <summary>Set, known or completed.</summary>
        public bool On { get; internal set; }
        public Origin Origin { get; internal set; }
    }

    /// <summary>One of the game's own values was set or removed.</summary>
    public struct ValueChange
    {
        public string Id { get; internal set; }
        public bool Exists { get; internal set; }
        public Origin Origin { get; internal set; }
    }

    public struct ProgressChange
    {
        /// <summary>The goal whose numbers have moved.</summary>
        public string Id { get; internal set; }
        public double Fraction { get; internal set; }
    }

    public struct PlaceChange
    {
        /// <summary>Where the player now is.</summary>
        public string Id { get; internal set; }
        public Origin Origin { get; internal set; }
    }

    public struct ItemChange
    {
        public string Id { get; internal set; }
        /// <summary>Copies in hand; an installed one is not among them.</summary>
        public long Carried { get; internal set; }
        public bool Installed { get; internal set; }
        public Origin Origin { get; internal set; }
    }
}
