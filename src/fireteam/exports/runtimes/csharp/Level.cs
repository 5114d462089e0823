// Questions about your level.

namespace Fireteam
{
    /// <summary>These answers are those of an endless plain. Override them, or use Ground, which answers all.</summary>
    public class Level
    {
        public virtual bool LineOfSight(Point start, Point end) => true;

        /// <summary>The nearest place to stand that is in the enemy's sight, or else hidden from it.</summary>
        public virtual Point? Spot(Point near, Point enemy, bool inSight) => null;

        /// <summary>A place that can be walked to.</summary>
        public virtual Point RandomPoint() => Point.Zero;

        /// <summary>Whether low cover would hide one who crouched at the place.</summary>
        public virtual bool Shelters(Point place, Point threat) => false;

        public virtual double DistanceToWall(Point start, Point direction) => Belief.Unknown;

        /// <summary>In a straight line.</summary>
        public virtual bool CanWalk(Point start, Point end) => LineOfSight(start, end);

        /// <summary>As near to the point as a body can get.</summary>
        public virtual Point Reachable(Point point) => point;

        /// <summary>Where one who came from the threat would first be seen.</summary>
        public virtual Point Approach(Point start, Point threat) => threat;

        /// <summary>With null, the agent makes do with the place that the query is near.</summary>
        public virtual Station BestSpot(Belief me, SpotQuery query) => null;

        /// <summary>Ground that the squad has not seen lately. With null, the agent explores.</summary>
        public virtual Station SearchPoint(Belief me, Station current) => null;
    }
}
