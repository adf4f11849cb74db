// Written by `tools/dev declare` from the tables. Do not edit.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Waymark.NativeMethods;

namespace Waymark
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct NativePrice
    {
        public IntPtr Currency;
        public Amount Amount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeNotice
    {
        public Topic Topic;
        public Origin Origin;
        public IntPtr Id;
        public IntPtr Message;
        public int On;
        public ErrorCode Code;
        public Currency Currency;
        public Amount BalanceBefore;
        public Generator Generator;
        public Amount Stat;
        public Amount StatBefore;
        public long Carried;
        public double Fraction;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeEvent
    {
        public ulong Seq;
        public long Time;
        public IntPtr Type;
        public IntPtr Id;
        public IntPtr Related;
        public IntPtr Json;
        public IntPtr Why;
        public Amount Amount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeEventFilter
    {
        public uint Size;
        public uint Flags;
        public ulong From;
        public ulong To;
        public IntPtr Types;
        public IntPtr Ids;
        public IntPtr Why;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeMigratorContext
    {
        public IntPtr State;
        public IntPtr PreviousVersion;
        public int IsNewSave;
        public IntPtr Gaps;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeMigrator
    {
        public IntPtr Name;
        public IntPtr Run;
        public IntPtr User;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeOpenOptions
    {
        public uint Size;
        public uint Flags;
        public IntPtr OldSave;
        public IntPtr OldSaveMap;
        public IntPtr Migrators;
        public UIntPtr MigratorCount;
        public IntPtr OldSaveText;
        public IntPtr OldSaveMapText;
        public long IncomeSyncMs;
        public IntPtr Profile;
        public long HistoryLimit;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeGhostOptions
    {
        public uint Size;
        public uint Flags;
        public ulong Seed;
        public long StepTime;
        public IntPtr Goal;
    }

    /// <summary>The functions of waymark.h. Text crosses as UTF-8 bytes.</summary>
    internal static class NativeMethods
    {
        public const string Library = "waymark_c";
        const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr waymark_version();
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr waymark_code_name(ErrorCode @code);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr waymark_error_message();
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr waymark_error_missing();
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr waymark_error_unmet();
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_amount_parse(byte[] @text, out Amount result);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_amount_from_double(double @value);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_amount_from_float(float @value);
        [DllImport(Library, CallingConvention = C)]
        public static extern double waymark_amount_to_double(Amount @amount);
        [DllImport(Library, CallingConvention = C)]
        public static extern UIntPtr waymark_amount_text(Amount @amount, Style @style, [Out] byte[] @buffer, UIntPtr @size);
        [DllImport(Library, CallingConvention = C)]
        public static extern UIntPtr waymark_amount_display(Amount @amount, Notation @notation, int @roundUp, [Out] byte[] @buffer, UIntPtr @size);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_amount_add(Amount @left, Amount @right);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_amount_subtract(Amount @left, Amount @right);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_amount_multiply(Amount @left, Amount @right);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_amount_divide(Amount @left, Amount @right);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_amount_pow(Amount @amount, long @power);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_amount_pow_amount(Amount @amount, Amount @power);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_amount_sqrt(Amount @amount);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_amount_log10(Amount @amount);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_amount_floor(Amount @amount);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_amount_ceil(Amount @amount);
        [DllImport(Library, CallingConvention = C)]
        public static extern int waymark_amount_compare(Amount @left, Amount @right);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_geometric_cost(Amount @first, Amount @ratio, long @owned, long @count);
        [DllImport(Library, CallingConvention = C)]
        public static extern long waymark_max_affordable(Amount @balance, Amount @first, Amount @ratio, long @owned);
        [DllImport(Library, CallingConvention = C)]
        public static extern DataType waymark_data_type(IntPtr @data);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr waymark_data_get(IntPtr @data, byte[] @key);
        [DllImport(Library, CallingConvention = C)]
        public static extern UIntPtr waymark_data_count(IntPtr @data);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr waymark_data_at(IntPtr @data, UIntPtr @index);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr waymark_data_key(IntPtr @data);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr waymark_data_text(IntPtr @data);
        [DllImport(Library, CallingConvention = C)]
        public static extern UIntPtr waymark_data_size(IntPtr @data);
        [DllImport(Library, CallingConvention = C)]
        public static extern long waymark_data_integer(IntPtr @data);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_data_amount(IntPtr @data);
        [DllImport(Library, CallingConvention = C)]
        public static extern UIntPtr waymark_data_json(IntPtr @data, [Out] byte[] @buffer, UIntPtr @size);
        [DllImport(Library, CallingConvention = C)]
        public static extern void waymark_data_free(IntPtr @root);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_rules_load(byte[] @file, out RulesHandle result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_rules_parse(byte[] @bytes, UIntPtr @size, byte[] @name, out RulesHandle result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_rules_describe(RulesHandle @rules, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_rules_text(RulesHandle @rules, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern void waymark_rules_free(IntPtr @rules);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_migrator_events(IntPtr @context, NativeVisitor @visit, IntPtr @user);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_migrator_add(IntPtr @context, byte[] @action);
        [DllImport(Library, CallingConvention = C)]
        public static extern void waymark_migrator_fail(IntPtr @context, byte[] @message);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_open(byte[] @folder, RulesHandle @rules, ref NativeOpenOptions @options, out SaveHandle result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_migration(SaveHandle @save, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_repair_report(SaveHandle @save, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_preview_migration(byte[] @folder, RulesHandle @rules, ref NativeOpenOptions @options, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_health(SaveHandle @save, out ulong result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_rescue_file(SaveHandle @save, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_save_export(SaveHandle @save, byte[] @file, int @overwrite, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_save_import(SaveHandle @save, byte[] @file, Keep @keep, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_start_over(SaveHandle @save, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_flush(SaveHandle @save);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_close(SaveHandle @save);
        [DllImport(Library, CallingConvention = C)]
        public static extern void waymark_save_free(IntPtr @save);
        [DllImport(Library, CallingConvention = C)]
        public static extern long waymark_time(SaveHandle @save);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_set_time(SaveHandle @save, long @now);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_time_away(SaveHandle @save, long @wallClock, long @longest, out long result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_earn(SaveHandle @save, byte[] @currency, Amount @amount, byte[] @why);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_accrue(SaveHandle @save, byte[] @currency, Amount @amount, byte[] @why);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_spend(SaveHandle @save, byte[] @currency, Amount @amount, byte[] @why);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_drain(SaveHandle @save, byte[] @currency, Amount @amount, byte[] @why);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_refund(SaveHandle @save, byte[] @currency, Amount @amount, byte[] @why);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_learn(SaveHandle @save, byte[] @knowledge);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_note(SaveHandle @save, byte[] @stat, Amount @amount, byte[] @why);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_track(SaveHandle @save, byte[] @stat, Amount @amount, byte[] @why);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_tick(SaveHandle @save);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_reset(SaveHandle @save, byte[] @reset);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_checkpoint(SaveHandle @save, byte[] @name);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_set_rate(SaveHandle @save, byte[] @currency, Amount @perSecond, byte[] @why);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_set_stat_rate(SaveHandle @save, byte[] @stat, Amount @perSecond, byte[] @why);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_set_balance(SaveHandle @save, byte[] @currency, Amount @amount, byte[] @why);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_buy(SaveHandle @save, byte[] @generator, long @count, NativePrice[] @cost, UIntPtr @prices);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_sell(SaveHandle @save, byte[] @generator, long @count, NativePrice[] @refund, UIntPtr @prices);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_set_generator(SaveHandle @save, byte[] @generator, long @owned, int @unlocked, int @available);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_set_flag(SaveHandle @save, byte[] @flag, int @on);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_set_number(SaveHandle @save, byte[] @key, Amount @number);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_set_text(SaveHandle @save, byte[] @key, byte[] @text);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_set_json(SaveHandle @save, byte[] @key, byte[] @json);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_set_part(SaveHandle @save, byte[] @key, byte[] @path, byte[] @json);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_store_bytes(SaveHandle @save, byte[] @key, byte[] @bytes, UIntPtr @size, ValueEncoding @encoding);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_move(SaveHandle @save, Verb @verb, byte[] @id, long @count);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_perform(SaveHandle @save, byte[] @action);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_group(SaveHandle @save, IntPtr[] @actions, UIntPtr @count, byte[] @why);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_redeem(SaveHandle @save, byte[] @receipt, IntPtr[] @actions, UIntPtr @count, byte[] @why);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_take_shared(SaveHandle @save, byte[] @folder);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_rewind(SaveHandle @save, byte[] @checkpoint);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_rewind_to(SaveHandle @save, ulong @seq);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_handle_of(SaveHandle @save, Kind @kind, byte[] @id, out Handle result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_act(SaveHandle @save, Verb @verb, Handle @subject, Amount @number, byte[] @why);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_frame(SaveHandle @save, Verb[] @verbs, Handle[] @subjects, Amount[] @numbers, UIntPtr @count, long @elapsed, byte[] @why);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_frame_of_doubles(SaveHandle @save, Verb[] @verbs, Handle[] @subjects, double[] @numbers, UIntPtr @count, long @elapsed, byte[] @why);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_read(SaveHandle @save, Measure @measure, Handle @subject);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr waymark_poll(SaveHandle @save);
        [DllImport(Library, CallingConvention = C)]
        public static extern UIntPtr waymark_waiting(SaveHandle @save);
        [DllImport(Library, CallingConvention = C)]
        public static extern UIntPtr waymark_listen(SaveHandle @save, Topic @topic, Hear @hear);
        [DllImport(Library, CallingConvention = C)]
        public static extern void waymark_stop_listening(SaveHandle @save, Topic @topic);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr waymark_save_state(SaveHandle @save);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_state_copy(StateHandle @state, out StateHandle result);
        [DllImport(Library, CallingConvention = C)]
        public static extern void waymark_state_free(IntPtr @copy);
        [DllImport(Library, CallingConvention = C)]
        public static extern ulong waymark_state_seq(StateHandle @state);
        [DllImport(Library, CallingConvention = C)]
        public static extern long waymark_state_time(StateHandle @state);
        [DllImport(Library, CallingConvention = C)]
        public static extern Currency waymark_state_currency(StateHandle @state, byte[] @id);
        [DllImport(Library, CallingConvention = C)]
        public static extern Generator waymark_state_generator(StateHandle @state, byte[] @id);
        [DllImport(Library, CallingConvention = C)]
        public static extern long waymark_state_fact(StateHandle @state, Fact @fact, byte[] @id);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_state_stat(StateHandle @state, byte[] @id);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_state_rate(StateHandle @state, Kind @kind, byte[] @id);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_state_cap(StateHandle @state, byte[] @currency);
        [DllImport(Library, CallingConvention = C)]
        public static extern long waymark_state_time_until(StateHandle @state, byte[] @currency, Amount @amount);
        [DllImport(Library, CallingConvention = C)]
        public static extern long waymark_state_time_until_next_goal(StateHandle @state);
        [DllImport(Library, CallingConvention = C)]
        public static extern Amount waymark_state_number(StateHandle @state, byte[] @key);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_state_value(StateHandle @state, byte[] @key, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_state_value_json(StateHandle @state, byte[] @key, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ValueEncoding waymark_state_encoding(StateHandle @state, byte[] @key);
        [DllImport(Library, CallingConvention = C)]
        public static extern UIntPtr waymark_state_bytes(StateHandle @state, byte[] @key, [Out] byte[] @buffer, UIntPtr @size);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_state_data(StateHandle @state, byte[] @section, byte[] @id, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern long waymark_state_redeemed(StateHandle @state, byte[] @receipt);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_state_checkpoints(StateHandle @state, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_state_progress(StateHandle @state, byte[] @goal, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_state_progress_stamp(StateHandle @state, byte[] @goal, out ulong result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_state_progress_of(StateHandle @state, Kind @kind, byte[] @id, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_state_unlocked_by(StateHandle @state, Kind @kind, byte[] @id, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_state_chapters(StateHandle @state, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_state_names(StateHandle @state, Kind @kind, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_state_place(StateHandle @state, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_state_lying(StateHandle @state, byte[] @place, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_state_describe(StateHandle @state, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_state_describe_json(StateHandle @state, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_state_digest(StateHandle @state, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_summarize(byte[] @folder, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_verify(byte[] @folder, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_repair(byte[] @folder, int @shorten, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_export(byte[] @folder, byte[] @file, int @overwrite, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_compare(byte[] @file, byte[] @folder, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_import(byte[] @file, byte[] @folder, RulesHandle @rules, Keep @keep, Store @store, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_slots_folder(byte[] @gameId, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_slots_list(byte[] @folder, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_slot_path(byte[] @folder, byte[] @name, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_profile_path(byte[] @folder, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_slot_create(byte[] @folder, byte[] @name, RulesHandle @rules, Store @store);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_slot_copy(byte[] @folder, byte[] @from, byte[] @to);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_slot_rename(byte[] @folder, byte[] @from, byte[] @to);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_slot_remove(byte[] @folder, byte[] @name);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_slot_remove_forever(byte[] @folder, byte[] @name);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_slots_deleted(byte[] @folder, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_slot_restore(byte[] @folder, byte[] @id, byte[] @newName);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_slots_empty_bin(byte[] @folder);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_slot_set_picture(byte[] @folder, byte[] @name, byte[] @bytes, UIntPtr @size);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_export_small(byte[] @folder, byte[] @file, long @limit, int @text, int @overwrite, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_export_bytes(byte[] @folder, long @limit, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_export_code(byte[] @folder, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_compare_bytes(byte[] @bytes, UIntPtr @size, byte[] @folder, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_import_bytes(byte[] @bytes, UIntPtr @size, byte[] @folder, RulesHandle @rules, Keep @keep, Store @store, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_trim(byte[] @folder, long @limit, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_save_export_small(SaveHandle @save, byte[] @file, long @limit, int @text, int @overwrite, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_save_export_bytes(SaveHandle @save, long @limit, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_save_export_code(SaveHandle @save, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_save_import_bytes(SaveHandle @save, byte[] @bytes, UIntPtr @size, Keep @keep, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_save_trim(SaveHandle @save, long @limit, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_history_open(byte[] @folder, out HistoryHandle result);
        [DllImport(Library, CallingConvention = C)]
        public static extern void waymark_history_free(IntPtr @history);
        [DllImport(Library, CallingConvention = C)]
        public static extern ulong waymark_history_last_seq(HistoryHandle @history);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_history_seq_at(HistoryHandle @history, long @time, out ulong result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_history_state_at(HistoryHandle @history, ulong @seq, out StateHandle result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_history_events(HistoryHandle @history, ref NativeEventFilter @filter, NativeVisitor @visit, IntPtr @user);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_history_why(HistoryHandle @history, byte[] @id, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_history_diff(HistoryHandle @history, ulong @from, ulong @to, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_history_bisect(HistoryHandle @history, byte[] @condition, int @stopped, ulong @after, out ulong result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_history_fork(HistoryHandle @history, ulong @seq, byte[] @folder, Store @store);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_history_replay(HistoryHandle @history, ulong @from, ulong @to, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_ghost_plan(GhostHandle @ghost, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_ghost_advance(GhostHandle @ghost, long @passed, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_ghost_track(GhostHandle @ghost, StateHandle @state, StepReport @said, byte[] @why, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_ghost_text(GhostHandle @ghost, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_ghost_parse(byte[] @text, out GhostHandle result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_hint_follow(byte[] @hint, byte[] @step, byte[] @item, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern void waymark_ghost_free(IntPtr @ghost);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_guide_new(ulong @states, ulong @bytes, out GuideHandle result);
        [DllImport(Library, CallingConvention = C)]
        public static extern void waymark_guide_cancel(GuideHandle @guide, int @cancelled);
        [DllImport(Library, CallingConvention = C)]
        public static extern void waymark_guide_free(IntPtr @guide);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_rules_compile(GuideHandle @guide, RulesHandle @rules, out RulesHandle result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_rules_check(GuideHandle @guide, RulesHandle @rules, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_rules_ways(GuideHandle @guide, RulesHandle @rules, int @allItems, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_rules_map(GuideHandle @guide, RulesHandle @rules, byte[] @goal, int @full, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_hint(GuideHandle @guide, StateHandle @state, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_last_winnable(GuideHandle @guide, byte[] @folder, out ulong result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_rewind_to_winnable(GuideHandle @guide, SaveHandle @save, out ulong result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_ghost_from_state(GuideHandle @guide, StateHandle @state, ref NativeGhostOptions @options, out GhostHandle result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_ghost_from_rules(GuideHandle @guide, RulesHandle @rules, ref NativeGhostOptions @options, out GhostHandle result);
        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorCode waymark_ghost_replan(GuideHandle @guide, GhostHandle @ghost, StateHandle @state);
    }

    /// <summary>Those that can fail. What returns no Status throws.</summary>
    internal static class Calls
    {
        public static RulesHandle RulesLoad(string @file) =>
            Status.Check(waymark_rules_load(Utf8.Text(@file), out var result), result);
        public static RulesHandle RulesParse(byte[] @bytes, int @size, string @name) =>
            Status.Check(waymark_rules_parse(@bytes, (UIntPtr)@size, Utf8.Id(@name), out var result), result);
        public static RulesReport RulesDescribe(RulesHandle @rules) =>
            Data.Take(waymark_rules_describe(@rules, out var result), result, data => new RulesReport(data));
        public static string RulesText(RulesHandle @rules) =>
            Data.Take(waymark_rules_text(@rules, out var result), result, data => data.Text);
        public static SaveHandle Open(string @folder, RulesHandle @rules, NativeOpenOptions @options) =>
            Status.Check(waymark_open(Utf8.Text(@folder), @rules, ref @options, out var result), result);
        public static MigrationReport Migration(SaveHandle @save) =>
            Data.Take(waymark_migration(@save, out var result), result, data => new MigrationReport(data));
        public static RepairReport RepairReport(SaveHandle @save) =>
            Data.Take(waymark_repair_report(@save, out var result), result, data => new RepairReport(data));
        public static MigrationReport PreviewMigration(string @folder, RulesHandle @rules, NativeOpenOptions @options) =>
            Data.Take(waymark_preview_migration(Utf8.Text(@folder), @rules, ref @options, out var result), result, data => new MigrationReport(data));
        public static string RescueFile(SaveHandle @save) =>
            Data.Take(waymark_rescue_file(@save, out var result), result, data => data.TextOrNull);
        public static SaveSummary SaveExport(SaveHandle @save, string @file, bool @overwrite) =>
            Data.Take(waymark_save_export(@save, Utf8.Text(@file), @overwrite ? 1 : 0, out var result), result, data => new SaveSummary(data));
        public static ImportReport SaveImport(SaveHandle @save, string @file, Keep @keep) =>
            Data.Take(waymark_save_import(@save, Utf8.Text(@file), @keep, out var result), result, data => new ImportReport(data));
        public static ImportReport StartOver(SaveHandle @save) =>
            Data.Take(waymark_start_over(@save, out var result), result, data => new ImportReport(data));
        public static Status Flush(SaveHandle @save) =>
            Status.Of(waymark_flush(@save));
        public static Status Close(SaveHandle @save) =>
            Status.Of(waymark_close(@save));
        public static Status SetTime(SaveHandle @save, long @now) =>
            Status.Of(waymark_set_time(@save, @now));
        public static long TimeAway(SaveHandle @save, long @wallClock, long @longest) =>
            Status.Check(waymark_time_away(@save, @wallClock, @longest, out var result), result);
        public static Status Earn(SaveHandle @save, string @currency, Amount @amount, string @why) =>
            Status.Of(waymark_earn(@save, Utf8.Id(@currency), @amount, Utf8.Id(@why)));
        public static Status Accrue(SaveHandle @save, string @currency, Amount @amount, string @why) =>
            Status.Of(waymark_accrue(@save, Utf8.Id(@currency), @amount, Utf8.Id(@why)));
        public static Status Spend(SaveHandle @save, string @currency, Amount @amount, string @why) =>
            Status.Of(waymark_spend(@save, Utf8.Id(@currency), @amount, Utf8.Id(@why)));
        public static Status Drain(SaveHandle @save, string @currency, Amount @amount, string @why) =>
            Status.Of(waymark_drain(@save, Utf8.Id(@currency), @amount, Utf8.Id(@why)));
        public static Status Refund(SaveHandle @save, string @currency, Amount @amount, string @why) =>
            Status.Of(waymark_refund(@save, Utf8.Id(@currency), @amount, Utf8.Id(@why)));
        public static Status Learn(SaveHandle @save, string @knowledge) =>
            Status.Of(waymark_learn(@save, Utf8.Id(@knowledge)));
        public static Status Note(SaveHandle @save, string @stat, Amount @amount, string @why) =>
            Status.Of(waymark_note(@save, Utf8.Id(@stat), @amount, Utf8.Id(@why)));
        public static Status Track(SaveHandle @save, string @stat, Amount @amount, string @why) =>
            Status.Of(waymark_track(@save, Utf8.Id(@stat), @amount, Utf8.Id(@why)));
        public static Status Tick(SaveHandle @save) =>
            Status.Of(waymark_tick(@save));
        public static Status Reset(SaveHandle @save, string @reset) =>
            Status.Of(waymark_reset(@save, Utf8.Id(@reset)));
        public static Status Checkpoint(SaveHandle @save, string @name) =>
            Status.Of(waymark_checkpoint(@save, Utf8.Id(@name)));
        public static Status SetRate(SaveHandle @save, string @currency, Amount @perSecond, string @why) =>
            Status.Of(waymark_set_rate(@save, Utf8.Id(@currency), @perSecond, Utf8.Id(@why)));
        public static Status SetStatRate(SaveHandle @save, string @stat, Amount @perSecond, string @why) =>
            Status.Of(waymark_set_stat_rate(@save, Utf8.Id(@stat), @perSecond, Utf8.Id(@why)));
        public static Status SetBalance(SaveHandle @save, string @currency, Amount @amount, string @why) =>
            Status.Of(waymark_set_balance(@save, Utf8.Id(@currency), @amount, Utf8.Id(@why)));
        public static Status Buy(SaveHandle @save, string @generator, long @count, NativePrice[] @cost, int @prices) =>
            Status.Of(waymark_buy(@save, Utf8.Id(@generator), @count, @cost, (UIntPtr)@prices));
        public static Status Sell(SaveHandle @save, string @generator, long @count, NativePrice[] @refund, int @prices) =>
            Status.Of(waymark_sell(@save, Utf8.Id(@generator), @count, @refund, (UIntPtr)@prices));
        public static Status SetGenerator(SaveHandle @save, string @generator, long @owned, int @unlocked, int @available) =>
            Status.Of(waymark_set_generator(@save, Utf8.Id(@generator), @owned, @unlocked, @available));
        public static Status SetFlag(SaveHandle @save, string @flag, bool @on) =>
            Status.Of(waymark_set_flag(@save, Utf8.Id(@flag), @on ? 1 : 0));
        public static Status SetNumber(SaveHandle @save, string @key, Amount @number) =>
            Status.Of(waymark_set_number(@save, Utf8.Id(@key), @number));
        public static Status SetText(SaveHandle @save, string @key, string @text) =>
            Status.Of(waymark_set_text(@save, Utf8.Id(@key), Utf8.Text(@text)));
        public static Status SetJson(SaveHandle @save, string @key, string @json) =>
            Status.Of(waymark_set_json(@save, Utf8.Id(@key), Utf8.Text(@json)));
        public static Status SetPart(SaveHandle @save, string @key, string @path, string @json) =>
            Status.Of(waymark_set_part(@save, Utf8.Id(@key), Utf8.Text(@path), Utf8.Text(@json)));
        public static Status StoreBytes(SaveHandle @save, string @key, byte[] @bytes, int @size, ValueEncoding @encoding) =>
            Status.Of(waymark_store_bytes(@save, Utf8.Id(@key), @bytes, (UIntPtr)@size, @encoding));
        public static Status Move(SaveHandle @save, Verb @verb, string @id, long @count) =>
            Status.Of(waymark_move(@save, @verb, Utf8.Id(@id), @count));
        public static Status Perform(SaveHandle @save, string @action) =>
            Status.Of(waymark_perform(@save, Utf8.Text(@action)));
        public static Status Group(SaveHandle @save, IntPtr[] @actions, int @count, string @why) =>
            Status.Of(waymark_group(@save, @actions, (UIntPtr)@count, Utf8.Id(@why)));
        public static Status Redeem(SaveHandle @save, string @receipt, IntPtr[] @actions, int @count, string @why) =>
            Status.Of(waymark_redeem(@save, Utf8.Id(@receipt), @actions, (UIntPtr)@count, Utf8.Id(@why)));
        public static Status TakeShared(SaveHandle @save, string @folder) =>
            Status.Of(waymark_take_shared(@save, Utf8.Text(@folder)));
        public static Status Rewind(SaveHandle @save, string @checkpoint) =>
            Status.Of(waymark_rewind(@save, Utf8.Id(@checkpoint)));
        public static Status RewindTo(SaveHandle @save, long @seq) =>
            Status.Of(waymark_rewind_to(@save, checked((ulong)@seq)));
        public static Handle HandleOf(SaveHandle @save, Kind @kind, string @id) =>
            Status.Check(waymark_handle_of(@save, @kind, Utf8.Id(@id), out var result), result);
        public static Status Act(SaveHandle @save, Verb @verb, Handle @subject, Amount @number, string @why) =>
            Status.Of(waymark_act(@save, @verb, @subject, @number, Utf8.Id(@why)));
        public static Status Frame(SaveHandle @save, Verb[] @verbs, Handle[] @subjects, Amount[] @numbers, int @count, long @elapsed, string @why) =>
            Status.Of(waymark_frame(@save, @verbs, @subjects, @numbers, (UIntPtr)@count, @elapsed, Utf8.Id(@why)));
        public static Status FrameOfDoubles(SaveHandle @save, Verb[] @verbs, Handle[] @subjects, double[] @numbers, int @count, long @elapsed, string @why) =>
            Status.Of(waymark_frame_of_doubles(@save, @verbs, @subjects, @numbers, (UIntPtr)@count, @elapsed, Utf8.Id(@why)));
        public static StateHandle StateCopy(StateHandle @state) =>
            Status.Check(waymark_state_copy(@state, out var result), result);
        public static string StateValue(StateHandle @state, string @key) =>
            Data.Take(waymark_state_value(@state, Utf8.Id(@key), out var result), result, data => data.Json());
        public static string StateValueJson(StateHandle @state, string @key) =>
            Data.Take(waymark_state_value_json(@state, Utf8.Id(@key), out var result), result, data => data.Text);
        public static string StateData(StateHandle @state, string @section, string @id) =>
            Data.Take(waymark_state_data(@state, Utf8.Id(@section), Utf8.Id(@id), out var result), result, data => data.Json());
        public static IReadOnlyDictionary<string, long> StateCheckpoints(StateHandle @state) =>
            Data.Take(waymark_state_checkpoints(@state, out var result), result, data => data.Map(each0 => each0.Integer));
        public static GoalProgress StateProgress(StateHandle @state, string @goal) =>
            Data.Take(waymark_state_progress(@state, Utf8.Id(@goal), out var result), result, data => new GoalProgress(data));
        public static long StateProgressStamp(StateHandle @state, string @goal) =>
            (long)Status.Check(waymark_state_progress_stamp(@state, Utf8.Id(@goal), out var result), result);
        public static GoalProgress StateProgressOf(StateHandle @state, Kind @kind, string @id) =>
            Data.Take(waymark_state_progress_of(@state, @kind, Utf8.Id(@id), out var result), result, data => new GoalProgress(data));
        public static IReadOnlyList<GoalProgress> StateUnlockedBy(StateHandle @state, Kind @kind, string @id) =>
            Data.Take(waymark_state_unlocked_by(@state, @kind, Utf8.Id(@id), out var result), result, data => data.List(each0 => new GoalProgress(each0)));
        public static IReadOnlyList<Chapter> StateChapters(StateHandle @state) =>
            Data.Take(waymark_state_chapters(@state, out var result), result, data => data.List(each0 => new Chapter(each0)));
        public static IReadOnlyDictionary<string, string> StateNames(StateHandle @state, Kind @kind) =>
            Data.Take(waymark_state_names(@state, @kind, out var result), result, data => data.Map(each0 => each0.Text));
        public static string StatePlace(StateHandle @state) =>
            Data.Take(waymark_state_place(@state, out var result), result, data => data.TextOrNull);
        public static IReadOnlyDictionary<string, long> StateLying(StateHandle @state, string @place) =>
            Data.Take(waymark_state_lying(@state, Utf8.Id(@place), out var result), result, data => data.Map(each0 => each0.Integer));
        public static string StateDescribe(StateHandle @state) =>
            Data.Take(waymark_state_describe(@state, out var result), result, data => data.Json());
        public static string StateDescribeJson(StateHandle @state) =>
            Data.Take(waymark_state_describe_json(@state, out var result), result, data => data.Text);
        public static string StateDigest(StateHandle @state) =>
            Data.Take(waymark_state_digest(@state, out var result), result, data => data.Text);
        public static SaveSummary Summarize(string @folder) =>
            Data.Take(waymark_summarize(Utf8.Text(@folder), out var result), result, data => new SaveSummary(data));
        public static VerifyReport Verify(string @folder) =>
            Data.Take(waymark_verify(Utf8.Text(@folder), out var result), result, data => new VerifyReport(data));
        public static RepairReport Repair(string @folder, bool @shorten) =>
            Data.Take(waymark_repair(Utf8.Text(@folder), @shorten ? 1 : 0, out var result), result, data => new RepairReport(data));
        public static SaveSummary Export(string @folder, string @file, bool @overwrite) =>
            Data.Take(waymark_export(Utf8.Text(@folder), Utf8.Text(@file), @overwrite ? 1 : 0, out var result), result, data => new SaveSummary(data));
        public static SaveComparison Compare(string @file, string @folder) =>
            Data.Take(waymark_compare(Utf8.Text(@file), Utf8.Text(@folder), out var result), result, data => new SaveComparison(data));
        public static ImportReport Import(string @file, string @folder, RulesHandle @rules, Keep @keep, Store @store) =>
            Data.Take(waymark_import(Utf8.Text(@file), Utf8.Text(@folder), @rules, @keep, @store, out var result), result, data => new ImportReport(data));
        public static string SlotsFolder(string @gameId) =>
            Data.Take(waymark_slots_folder(Utf8.Text(@gameId), out var result), result, data => data.Text);
        public static IReadOnlyList<SlotInfo> SlotsList(string @folder) =>
            Data.Take(waymark_slots_list(Utf8.Text(@folder), out var result), result, data => data.List(each0 => new SlotInfo(each0)));
        public static string SlotPath(string @folder, string @name) =>
            Data.Take(waymark_slot_path(Utf8.Text(@folder), Utf8.Text(@name), out var result), result, data => data.Text);
        public static string ProfilePath(string @folder) =>
            Data.Take(waymark_profile_path(Utf8.Text(@folder), out var result), result, data => data.Text);
        public static Status SlotCreate(string @folder, string @name, RulesHandle @rules, Store @store) =>
            Status.Of(waymark_slot_create(Utf8.Text(@folder), Utf8.Text(@name), @rules, @store));
        public static Status SlotCopy(string @folder, string @from, string @to) =>
            Status.Of(waymark_slot_copy(Utf8.Text(@folder), Utf8.Text(@from), Utf8.Text(@to)));
        public static Status SlotRename(string @folder, string @from, string @to) =>
            Status.Of(waymark_slot_rename(Utf8.Text(@folder), Utf8.Text(@from), Utf8.Text(@to)));
        public static Status SlotRemove(string @folder, string @name) =>
            Status.Of(waymark_slot_remove(Utf8.Text(@folder), Utf8.Text(@name)));
        public static Status SlotRemoveForever(string @folder, string @name) =>
            Status.Of(waymark_slot_remove_forever(Utf8.Text(@folder), Utf8.Text(@name)));
        public static IReadOnlyList<DeletedSlot> SlotsDeleted(string @folder) =>
            Data.Take(waymark_slots_deleted(Utf8.Text(@folder), out var result), result, data => data.List(each0 => new DeletedSlot(each0)));
        public static Status SlotRestore(string @folder, string @id, string @newName) =>
            Status.Of(waymark_slot_restore(Utf8.Text(@folder), Utf8.Text(@id), Utf8.Id(@newName)));
        public static Status SlotsEmptyBin(string @folder) =>
            Status.Of(waymark_slots_empty_bin(Utf8.Text(@folder)));
        public static Status SlotSetPicture(string @folder, string @name, byte[] @bytes, int @size) =>
            Status.Of(waymark_slot_set_picture(Utf8.Text(@folder), Utf8.Text(@name), @bytes, (UIntPtr)@size));
        public static SaveSummary ExportSmall(string @folder, string @file, long @limit, bool @text, bool @overwrite) =>
            Data.Take(waymark_export_small(Utf8.Text(@folder), Utf8.Text(@file), @limit, @text ? 1 : 0, @overwrite ? 1 : 0, out var result), result, data => new SaveSummary(data));
        public static byte[] ExportBytes(string @folder, long @limit) =>
            Data.Take(waymark_export_bytes(Utf8.Text(@folder), @limit, out var result), result, data => data.Bytes());
        public static string ExportCode(string @folder) =>
            Data.Take(waymark_export_code(Utf8.Text(@folder), out var result), result, data => data.Text);
        public static SaveComparison CompareBytes(byte[] @bytes, int @size, string @folder) =>
            Data.Take(waymark_compare_bytes(@bytes, (UIntPtr)@size, Utf8.Text(@folder), out var result), result, data => new SaveComparison(data));
        public static ImportReport ImportBytes(byte[] @bytes, int @size, string @folder, RulesHandle @rules, Keep @keep, Store @store) =>
            Data.Take(waymark_import_bytes(@bytes, (UIntPtr)@size, Utf8.Text(@folder), @rules, @keep, @store, out var result), result, data => new ImportReport(data));
        public static TrimReport Trim(string @folder, long @limit) =>
            Data.Take(waymark_trim(Utf8.Text(@folder), @limit, out var result), result, data => new TrimReport(data));
        public static SaveSummary SaveExportSmall(SaveHandle @save, string @file, long @limit, bool @text, bool @overwrite) =>
            Data.Take(waymark_save_export_small(@save, Utf8.Text(@file), @limit, @text ? 1 : 0, @overwrite ? 1 : 0, out var result), result, data => new SaveSummary(data));
        public static byte[] SaveExportBytes(SaveHandle @save, long @limit) =>
            Data.Take(waymark_save_export_bytes(@save, @limit, out var result), result, data => data.Bytes());
        public static string SaveExportCode(SaveHandle @save) =>
            Data.Take(waymark_save_export_code(@save, out var result), result, data => data.Text);
        public static ImportReport SaveImportBytes(SaveHandle @save, byte[] @bytes, int @size, Keep @keep) =>
            Data.Take(waymark_save_import_bytes(@save, @bytes, (UIntPtr)@size, @keep, out var result), result, data => new ImportReport(data));
        public static TrimReport SaveTrim(SaveHandle @save, long @limit) =>
            Data.Take(waymark_save_trim(@save, @limit, out var result), result, data => new TrimReport(data));
        public static HistoryHandle HistoryOpen(string @folder) =>
            Status.Check(waymark_history_open(Utf8.Text(@folder), out var result), result);
        public static long HistorySeqAt(HistoryHandle @history, long @time) =>
            (long)Status.Check(waymark_history_seq_at(@history, @time, out var result), result);
        public static StateHandle HistoryStateAt(HistoryHandle @history, long @seq) =>
            Status.Check(waymark_history_state_at(@history, checked((ulong)@seq), out var result), result);
        public static Status HistoryEvents(HistoryHandle @history, NativeEventFilter @filter, NativeVisitor @visit, IntPtr @user) =>
            Status.Of(waymark_history_events(@history, ref @filter, @visit, @user));
        public static Explanation HistoryWhy(HistoryHandle @history, string @id) =>
            Data.Take(waymark_history_why(@history, Utf8.Text(@id), out var result), result, data => new Explanation(data));
        public static Explanation HistoryDiff(HistoryHandle @history, long @from, long @to) =>
            Data.Take(waymark_history_diff(@history, checked((ulong)@from), checked((ulong)@to), out var result), result, data => new Explanation(data));
        public static long HistoryBisect(HistoryHandle @history, string @condition, bool @stopped, long @after) =>
            (long)Status.Check(waymark_history_bisect(@history, Utf8.Text(@condition), @stopped ? 1 : 0, checked((ulong)@after), out var result), result);
        public static Status HistoryFork(HistoryHandle @history, long @seq, string @folder, Store @store) =>
            Status.Of(waymark_history_fork(@history, checked((ulong)@seq), Utf8.Text(@folder), @store));
        public static ReplayPage HistoryReplay(HistoryHandle @history, long @from, long @to) =>
            Data.Take(waymark_history_replay(@history, checked((ulong)@from), checked((ulong)@to), out var result), result, data => new ReplayPage(data));
        public static GhostPlan GhostPlan(GhostHandle @ghost) =>
            Data.Take(waymark_ghost_plan(@ghost, out var result), result, data => new GhostPlan(data));
        public static GhostFrame GhostAdvance(GhostHandle @ghost, long @passed) =>
            Data.Take(waymark_ghost_advance(@ghost, @passed, out var result), result, data => new GhostFrame(data));
        public static GhostFrame GhostTrack(GhostHandle @ghost, StateHandle @state, StepReport @said, string @why) =>
            Data.Take(waymark_ghost_track(@ghost, @state, @said, Utf8.Id(@why), out var result), result, data => new GhostFrame(data));
        public static string GhostText(GhostHandle @ghost) =>
            Data.Take(waymark_ghost_text(@ghost, out var result), result, data => data.Text);
        public static GhostHandle GhostParse(string @text) =>
            Status.Check(waymark_ghost_parse(Utf8.Text(@text), out var result), result);
        public static Lesson HintFollow(string @hint, string @step, string @item) =>
            Data.Take(waymark_hint_follow(Utf8.Text(@hint), Utf8.Id(@step), Utf8.Id(@item), out var result), result, data => new Lesson(data));
        public static GuideHandle GuideNew(long @states, long @bytes) =>
            Status.Check(waymark_guide_new(checked((ulong)@states), checked((ulong)@bytes), out var result), result);
        public static RulesHandle RulesCompile(GuideHandle @guide, RulesHandle @rules) =>
            Status.Check(waymark_rules_compile(@guide, @rules, out var result), result);
        public static CheckReport RulesCheck(GuideHandle @guide, RulesHandle @rules) =>
            Data.Take(waymark_rules_check(@guide, @rules, out var result), result, data => new CheckReport(data));
        public static WaysReport RulesWays(GuideHandle @guide, RulesHandle @rules, bool @allItems) =>
            Data.Take(waymark_rules_ways(@guide, @rules, @allItems ? 1 : 0, out var result), result, data => new WaysReport(data));
        public static WorldMap RulesMap(GuideHandle @guide, RulesHandle @rules, string @goal, bool @full) =>
            Data.Take(waymark_rules_map(@guide, @rules, Utf8.Id(@goal), @full ? 1 : 0, out var result), result, data => new WorldMap(data));
        public static Hint Hint(GuideHandle @guide, StateHandle @state) =>
            Data.Take(waymark_hint(@guide, @state, out var result), result, data => new Hint(data));
        public static long LastWinnable(GuideHandle @guide, string @folder) =>
            (long)Status.Check(waymark_last_winnable(@guide, Utf8.Text(@folder), out var result), result);
        public static long RewindToWinnable(GuideHandle @guide, SaveHandle @save) =>
            (long)Status.Check(waymark_rewind_to_winnable(@guide, @save, out var result), result);
        public static GhostHandle GhostFromState(GuideHandle @guide, StateHandle @state, NativeGhostOptions @options) =>
            Status.Check(waymark_ghost_from_state(@guide, @state, ref @options, out var result), result);
        public static GhostHandle GhostFromRules(GuideHandle @guide, RulesHandle @rules, NativeGhostOptions @options) =>
            Status.Check(waymark_ghost_from_rules(@guide, @rules, ref @options, out var result), result);
        public static Status GhostReplan(GuideHandle @guide, GhostHandle @ghost, StateHandle @state) =>
            Status.Of(waymark_ghost_replan(@guide, @ghost, @state));
    }
}
