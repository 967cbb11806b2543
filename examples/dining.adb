-- Dining philosophers, as tasks
-- Each philosopher takes the fork on the left and then the one on the
-- right. A fork is a task too, and lets one hand hold it at a time.
-- Dead end: each holds one fork and waits for the other. Tertium always
-- looks for such a deadlock, without being asked.
-- Try it: make everybody take the fork with the lower number first. Write
-- `Seat'Min (Own, Own + 1)` in the first `Take`, and `Seat'Max` in the other.
procedure Dining is
   N : constant := 3;

   type Seat is mod N;

   task type Fork is
      entry Take;
      entry Drop;
   end Fork;

   task type Philosopher is
      entry Sit_At (Place : in Seat);
   end Philosopher;

   Forks        : array (Seat) of Fork;
   Philosophers : array (Seat) of Philosopher;

   task body Fork is
   begin
      loop
         accept Take;
         accept Drop;
      end loop;
   end Fork;

   task body Philosopher is
      Own : Seat;
   begin
      accept Sit_At (Place : in Seat) do
         Own := Place;
      end Sit_At;
      loop
         Forks (Own).Take;
         Forks (Own + 1).Take;
         pragma Event (Eat);
         Forks (Own).Drop;
         Forks (Own + 1).Drop;
      end loop;
   end Philosopher;

begin
   for Place in Seat loop
      Philosophers (Place).Sit_At (Place);
   end loop;
end Dining;
