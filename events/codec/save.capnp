# The messages inside a save's records. docs/format.md explains them, and says which changes are allowed.
@0xd3a1f6c27b9e4855;

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("waymark::schema");

struct Chunk {
  # Consecutive whole actions. Each Data field is a column: a byte that is 0 (plain) or 1 (zstd), then the content.
  format @0 :UInt32;
  count @1 :UInt32;
  first @2 :UInt64;
  startTime @3 :Int64;
  hashBefore @4 :UInt64;
  hashAfter @5 :UInt64;
  texts @6 :Data;
  shapes @7 :Data;
  shapeNumbers @8 :Data;
  timeSteps @9 :Data;
  exponentSteps @10 :Data;
  coefficients @11 :Data;
  marks @12 :List(Mark);  # In order. Each is before one of the chunk's events.
}

struct Mark {
  # A place at which a copy of the history may end.
  step @0 :UInt64;  # Its event, less that of the mark before it. In a chunk, the first counts from `first` - 1.
  hash @1 :UInt64;  # Left out in a chunk, whose events give it.
  runHash @2 :UInt64;  # The hash with the open run that followed it then, if there was one.
  isCheckpoint @3 :Bool;
}

struct Head {
  # Where a history ends, and what a list of slots shows of it.
  revision @0 :UInt64;
  packed @1 :UInt64;
  sealed @2 :UInt64;
  last @3 :UInt64;
  lastHash @4 :UInt64;
  time @5 :Int64;
  writtenAt @6 :Int64;
  looseChunks @7 :UInt32;
  chaptersCompleted @8 :UInt32;
  chaptersTotal @9 :UInt32;
  gameId @10 :Data;
  gameVersion @11 :Data;
  chapterId @12 :Data;
  chapterName @13 :Data;
  snapshotSeq @14 :UInt64;
  snapshotBytes @15 :UInt32;
  missing @16 :UInt64;
  format @17 :UInt32 = 1;
  fields @18 :Data;  # Format 3: a JSON object.
  trimmed @19 :UInt64;  # Format 3
}

struct Witness {
  head @0 :Head;
  generation @1 :UInt32;
  closed @2 :Bool;
  copiedSeq @3 :UInt64;
  copiedBytes @4 :UInt64;
}

struct Snapshot {
  format @0 :UInt32;
  time @1 :Int64;
  hash @2 :UInt64;
  state @3 :Data;  # A column that holds a State message.

  # Format 2, and only in a snapshot of many value keys.
  keys @4 :Data;  # A column: for each key, its size in 16 bits and its bytes. `names` then has none of them.
  historyFormat @5 :UInt32;  # What `format` would be without `keys` and `note`.

  # Format 3, and only where trimming has removed the events before it.
  note @6 :Data;  # A column that holds a TrimNote message.
  rules @7 :Data;  # A column that holds what event `rulesFrom` adopted, unless a later snapshot has that.
  rulesFrom @8 :UInt64;
}

struct TrimNote {
  peaks @0 :List(Peak);
  completions @1 :List(Completion);  # In order. Each step counts from the one before.
  marks @2 :List(Mark);
  undoneMigrators @3 :List(Data);
  tallies @4 :List(Tally);
  tallyHash @5 :UInt64;
  isForRules @6 :Bool;

  struct Peak {
    isStat @0 :Bool;
    subject @1 :UInt64;
    coefficient @2 :Int64;
    exponent @3 :Int64;
  }
  struct Completion {
    goal @0 :UInt64;
    seqStep @1 :UInt64;
    timeStep @2 :UInt64;
  }
  struct Tally {
    stat @0 :UInt64;
    notes @1 :UInt64;
    round @2 :UInt32;
    isCut @3 :Bool;
    stretches @4 :List(Stretch);
  }
  struct Stretch {  # The number is the sum at its end.
    writer @0 :UInt64;
    coefficient @1 :Int64;
    exponent @2 :Int64;
  }
}

struct Code {
  # The first message of a save code: what its snapshot and head would say, and an outline of its rules.
  historyFormat @0 :UInt64;
  seq @1 :UInt64;
  time @2 :Int64;
  hash @3 :UInt64;
  writtenAt @4 :Int64;
  rulesHash @5 :UInt64;
  keys @6 :Data;
  gameId @7 :Data;
  gameVersion @8 :Data;
  traits @9 :Data;  # A byte for each thing but values, by kind and ordinal.
  chapters @10 :List(UInt32);
  counted @11 :List(Counted);
  withheld @12 :List(Withheld);

  struct Counted {
    measure @0 :UInt64;  # As in State.Count.
    subject @1 :Data;
    since @2 :Data;
  }
  struct Withheld {
    # What a completed goal unlocked, and the player no longer has.
    goal @0 :UInt64;
    kind @1 :UInt64;
    subject @2 :UInt64;
  }
}

struct State {
  # Lists are indexed by ordinal. Data fields hold a byte an ordinal, 0 or 1.
  adoptedAt @0 :UInt64;
  goalsSuspended @1 :Bool;
  place @2 :UInt32;
  names @3 :List(List(Data));  # By kind.
  migrators @4 :List(Data);
  currencies @5 :List(Currency);
  generators @6 :List(Generator);
  flags @7 :Data;
  knowledge @8 :Data;
  goals @9 :Data;
  values @10 :List(Data);
  visited @11 :Data;
  carried @12 :List(Int64);
  installed @13 :Data;
  piles @14 :List(Pile);
  used @15 :Data;
  working @16 :Data;

  # Format 2
  stats @17 :List(Stat);
  counts @18 :List(Count);  # Those that have a value.
  checkpoints @19 :List(Checkpoint);
  hasRewinds @20 :Bool;
  valueOrdinals @21 :List(UInt32);  # If the snapshot has `keys`: whose the `values` are.
  prepaid @22 :List(UInt32);  # The open goals whose `gives` is paid. Absent if the writer did not keep track.

  # Any format
  judgedAt @23 :UInt64;
  judgedWithout @24 :UInt64;

  # Format 3
  rates @25 :List(Rate);
  wallClock @26 :Amount;  # Absent until a game asks for the time away.
  sharing @27 :Sharing;

  struct Sharing {
    isProfile @0 :Bool;
    profile @1 :Data;
    writer @2 :UInt64;
    sums @3 :List(Sum);
    unpaid @4 :List(UInt32);  # The completed goals whose `gives` was paid in another save.
    owed @5 :List(UInt32);  # Those whose `gives` the other side of a fork was paid.
    receipts @6 :List(Receipt);
    sources @7 :List(Data);  # A source is a position in these, counted from 1. 0 is this save.
    origins @8 :List(List(UInt32));  # Sources, by kind and ordinal.

    struct Sum {
      stat @0 :UInt32;
      credited @1 :Amount;
      parts @2 :List(Part);  # By writer.
    }
    struct Part {
      writer @0 :UInt64;
      source @1 :UInt32;
      amount @2 :Amount;
    }
    struct Receipt {
      id @0 :Data;
      action @1 :Data;
      position @2 :UInt64;
      isOwed @3 :Bool;
    }
  }

  struct Rate {
    isStat @0 :Bool;
    subject @1 :UInt32;
    perSecond @2 :Amount;
    limit @3 :Amount;  # Absent if there is none.
    since @4 :Int64;
    pausedAt @5 :Int64 = -1;
    why @6 :Data;
  }

  struct Stat {
    value @0 :Amount;  # Absent before the first note.
  }

  struct Count {
    measure @0 :UInt8;  # 0 to 5: earned, spent, purchased, stat, resets, time.
    subject @1 :UInt32;
    since @2 :UInt32;
    value @3 :Amount;
    unknown @4 :Bool;
  }

  struct Checkpoint {
    name @0 :Data;
    seq @1 :UInt64;
  }

  struct Amount {
    coefficient @0 :Int64;
    exponent @1 :Int64;
  }
  struct Currency {
    balance @0 :Amount;
    earned @1 :Amount;
    spent @2 :Amount;
  }
  struct Generator {
    owned @0 :Int64;
    purchased @1 :Int64;
    unlocked @2 :Bool;
    available @3 :Bool;
  }
  struct Pile {
    place @0 :UInt32;
    item @1 :UInt32;
    count @2 :Int64;
    untouched @3 :Int64;
    allotted @4 :Int64;
  }
}
