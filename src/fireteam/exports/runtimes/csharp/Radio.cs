// Carrying each member's news to the others, in the scenario's rounds, with its delay and its loss.

namespace Fireteam
{
    using global::System;
    using global::System.Collections.Generic;

    public enum Topic { Sensed, Hurt, Fell, Item, Signal, Rally }

    public struct Message
    {
        public Topic Topic;
        public int Sender;
        public int Subject; // The id of an enemy or an item.
        public Point Position, Facing;
        public string Word; // An enemy's weapon, an item's kind, or a signal.
        public double Amount; // When it was sensed, the damage, or 1 for an item that is there.
        public double Due;
    }

    public class Radio
    {
        const int RoomInTheLog = 2048;

        public Rules Rules;

        readonly Func<double> draw;
        readonly List<Message> log = new List<Message>(RoomInTheLog);
        readonly Dictionary<int, long> heard = new Dictionary<int, long>(); // How many each listener has been through.

        long dropped; // From the front of the log.

        public Radio(Rules rules, Func<double> draw = null)
        {
            Rules = rules;
            this.draw = draw ?? Belief.AnyDraw;
        }

        public void TuneIn(int listener) => heard[listener] = dropped + log.Count;
        public void TuneOut(int listener) => heard.Remove(listener);

        public virtual void Send(int sender, Message message, double time)
        {
            double nextRound = Math.Ceiling(time / Rules.RadioEvery - Belief.AnInstant) * Rules.RadioEvery;
            message.Sender = sender;
            message.Due = nextRound + Rules.RadioDelay - Belief.AnInstant;
            log.Add(message);
        }

        /// <summary>The oldest that has arrived for it, if any has.</summary>
        public virtual bool Receive(int listener, double time, out Message message)
        {
            int next = (int)(heard[listener] - dropped);
            bool isHeard = false;
            for (message = default(Message); !isHeard && next < log.Count && log[next].Due <= time; next++)
            {
                message = log[next];
                isHeard = message.Sender != listener && (Rules.RadioLoss == 0.0 || draw() >= Rules.RadioLoss);
            }
            heard[listener] = dropped + next;
            return isHeard;
        }

        /// <summary>Drop what all have heard.</summary>
        public void Tidy()
        {
            long byAll = dropped + log.Count;
            foreach (KeyValuePair<int, long> each in heard) byAll = Math.Min(byAll, each.Value);
            log.RemoveRange(0, (int)(byAll - dropped));
            dropped = byAll;
        }
    }
}
